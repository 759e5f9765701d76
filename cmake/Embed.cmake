# stacko_embed(TARGET SYMBOL FILE...) compiles files into TARGET as
#
#     extern const StkEmbedded SYMBOL[];    (referee/embedded.h; ends with a NULL name)
#
# Run as a script, this file writes that C source.
if(CMAKE_SCRIPT_MODE_FILE)
  set(arrays "")
  set(table "")
  set(index 0)
  foreach(file IN LISTS FILES)
    get_filename_component(name "${file}" NAME)
    file(READ "${file}" bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    string(APPEND arrays "static const unsigned char file${index}[] = {${bytes}0};\n")
    string(APPEND table "    {\"${name}\", (const char *)file${index}, sizeof file${index} - 1},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  file(WRITE "${OUTPUT}" "#include \"referee/embedded.h\"\n\n${arrays}\n"
       "const StkEmbedded ${SYMBOL}[] = {\n${table}    {NULL, NULL, 0},\n};\n")
  return()
endif()

function(stacko_embed target symbol)
  set(files "")
  foreach(file IN LISTS ARGN)
    get_filename_component(file "${file}" ABSOLUTE)
    list(APPEND files "${file}")
  endforeach()
  set(output "${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DFILES=${files}" "-DSYMBOL=${symbol}" "-DOUTPUT=${output}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    DEPENDS ${files} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
endfunction()
