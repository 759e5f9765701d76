set(STACKO_SPHINX_MODEL /usr/share/pocketsphinx/model/en-us/en-us
    CACHE PATH "PocketSphinx's English model, which --listen loads if it is there")

add_library(stacko_hearing STATIC
  choice.c
  english.c
  example.c
  matcher.c
  phrases.c
  recogniser.c
  spectrum.c
  sphinx.c
)
target_link_libraries(stacko_hearing PUBLIC PkgConfig::GLIB PRIVATE m ${CMAKE_DL_LIBS})
target_compile_definitions(stacko_hearing PRIVATE STK_SPHINX_MODEL="${STACKO_SPHINX_MODEL}")
# These let the distances vectorise.
target_compile_options(stacko_hearing PRIVATE -fno-math-errno -fno-trapping-math)

set(examples ${CMAKE_CURRENT_SOURCE_DIR}/english.examples)
set_source_files_properties(english.c PROPERTIES
  COMPILE_DEFINITIONS STK_ENGLISH_EXAMPLES="${examples}"
  OBJECT_DEPENDS ${examples})
