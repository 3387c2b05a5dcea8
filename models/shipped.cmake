# Turns each models/NAME.model into a row of SHIPPED_MODELS, and sets `shipped_models` to the source.
file(GLOB model_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/models/*.model)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${model_files})
set(arrays "")
set(rows "")
foreach(path ${model_files})
  cmake_path(GET path STEM name)
  string(MAKE_C_IDENTIFIER ${name} array)
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1,\n" words "${hex}")
  string(APPEND arrays "static const uint32_t ${array}[] = {\n${words}};\n")
  string(APPEND rows "{\"${name}\", ${array}, sizeof ${array}},\n")
endforeach()

set(shipped_models ${CMAKE_CURRENT_BINARY_DIR}/shipped_models.c)
file(GENERATE OUTPUT ${shipped_models} CONTENT
     "#include \"models/model.h\"\n${arrays}const ShippedModel SHIPPED_MODELS[] = {\n${rows}{0}};\n")
