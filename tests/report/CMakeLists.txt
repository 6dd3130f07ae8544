assigner_python_test(report_test_costs test_costs)
assigner_python_test(report_test_privacy test_privacy)
assigner_python_test(report_test_units test_units)
# The page is the same in either build.
assigner_python_test(report_test_browser test_browser LABELS independent_of_build slow)
