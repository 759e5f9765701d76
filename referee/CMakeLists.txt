add_library(stacko_referee STATIC
  calls/call.c
  calls/sentences.c
  calls/wording.c
  core/announce.c
  core/lineup.c
  core/observe.c
  core/query.c
  core/referee.c
  core/reseat.c
  core/steps.c
  core/witness.c
  history/archive.c
  history/csv.c
  history/people.c
  history/standings.c
  history/summary.c
  json/evening_json.c
  json/json.c
  json/questions_json.c
  json/state_json.c
  notation/arm_json.c
  notation/block_json.c
  notation/event_json.c
  notation/party.c
  notation/shorthand.c
  notation/spelling.c
  notes/note.c
  notes/note_place.c
  notes/notes.c
  record/journal.c
  record/record.c
  record/record_reader.c
  record/record_writer.c
  record/video_link.c
  seats/movers.c
  spoken/naming.c
  spoken/spoken_acts.c
  text/clock.c
  text/romanise.c
  text/text.c
  text/text_file.c
  text/words.c
)
file(GLOB sections CONFIGURE_DEPENDS text/messages/*.json)
stacko_embed(stacko_referee stk_message_sections ${sections})
target_link_libraries(stacko_referee PUBLIC stacko_rules PkgConfig::GLIB PkgConfig::JANSSON m)
