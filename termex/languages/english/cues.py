"""The small words that show how a sentence says something of a noun."""

FORMS_OF_BE = """
be am is are was were been being 's 're 'm isn aren wasn weren ain isnt arent wasnt werent aint
"""
AUXILIARIES = """
have has had having 've do does did will would can could shall should may might must 'll 'd cannot
haven hasn hadn don doesn didn wouldn couldn shouldn
havent hasnt hadnt dont doesnt didnt wont wouldnt cant couldnt shouldnt
"""
# These verbs are listed by their infinitives. The first pass a subject on to what follows them.
LINKING_VERBS = """
appear become come continue feel get go keep look prove remain seem smell sound start begin stay
taste tend turn
"""
EMPTY_VERBS = """
allow ask bring buy call cause choose consider consist contain eat expect find give happen include
know let make mean need offer order provide purchase put say see serve show take tell think try
use want
"""
EMPTY_ADJECTIVES = """
able actual certain current due entire first following last latter likely main next only overall
particular past previous second specific such supposed sure third whole
"""
CONJUNCTIONS = "and but or yet nor & / though although"
COMMAS = ", - ( :"
STOPS = ". ? ! ;"
DETERMINERS = """
a an the my our your his her its their this these those some any all every each both another
"""
PREPOSITIONS = "about after at by during for from in inside into like near on over under with"
RELATIVES = "that which who"
PRONOUNS = "i we you he she it they"
SUBORDINATORS = "because if when while since so as unless until where how why what"
PARTICLES = "up down out off back through away apart"
MANNERS = "well badly fast"
