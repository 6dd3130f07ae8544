assigner_python_tests()
