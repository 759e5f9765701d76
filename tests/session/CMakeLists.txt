stacko_test(null stacko_session)
stacko_test(session stacko_test_studio)
