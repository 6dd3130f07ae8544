if(TARGET assigner)
  assigner_unit_tests(api)
endif()
assigner_python_tests()
