add_library(stacko_text STATIC
  clock.c
  romanise.c
  text.c
  words.c
)
file(GLOB sections CONFIGURE_DEPENDS messages/*.json)
stacko_embed(stacko_text stk_message_sections ${sections})
target_link_libraries(stacko_text PUBLIC stacko_rules PkgConfig::GLIB PkgConfig::JANSSON)
