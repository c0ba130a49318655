# Why a candidate is a term, or is not. terms/explain/explanation.py says each in words.
cpdef enum Verdict:
    KEPT
    INSIDE  # it is counted, and is listed if it stands whole elsewhere
    NOT_IN_MODE
    EXCLUDED
    TOO_LONG
    NO_NOUN
    LEADING_NUMBER
    TRAILING_ADJECTIVE
    NOT_A_TERM_ALONE
    DATE_OR_AMOUNT
    NO_SUBJECT
    OTHER_LANGUAGE
