testthat::test_check("lexigrow")
