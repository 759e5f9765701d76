add_library(stacko_game STATIC
  announce.c
  block_json.c
  call.c
  event_json.c
  journal.c
  json.c
  note.c
  note_place.c
  notes.c
  observe.c
  party.c
  record.c
  record_reader.c
  recording.c
  referee.c
  sentences.c
  shorthand.c
  spelling.c
  table_json.c
  text_file.c
  wording.c
)
target_link_libraries(stacko_game PUBLIC stacko_text m)
