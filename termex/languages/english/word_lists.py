"""The lists of English words that termex's rules know. A pattern may hold a few of its own.

Each is a string of words in lower case, split at spaces. One that has phrases is split at commas.
"""

DETERMINERS = """
    a an the my your our their his her its this these those some any no all every each both another
"""
PREPOSITIONS = """
    of in on at to for from by with without about into over under between per against after before
    during through since until upon within across among than via
"""
PRONOUNS = "i we you he she it they"
RELATIVES = "that which who"
# A heading leaves these in lower case. With "this", "under this Agreement" would pass for one.
SMALL_IN_HEADINGS = f"""
    {PREPOSITIONS} and or vs a an the my your our their his its every each another any no
"""
GRAMMAR_WORDS = f"""
    {DETERMINERS} {PREPOSITIONS} {PRONOUNS} {RELATIVES} me him us them what when where why how
    there here and or but nor so if as because although though while however then not is are was
    were be been being am has have had do does did can could will would shall should may might must
    please also yes very just too
"""
NEGATIVE_ADVERBS = "never hardly barely scarcely rarely seldom"
NEGATIONS = f"not n't n’t nt no neither nor without {NEGATIVE_ADVERBS}"
LIMITERS = "only just merely simply"  # "not" denies nothing but these

# These show how a sentence says something of a noun.
FORMS_OF_BE = """
    be am is are was were been being 's 're 'm isn aren wasn weren ain isnt arent wasnt werent aint
"""
AUXILIARIES = """
    have has had having 've do does did will would can could shall should may might must 'll 'd
    im ive cannot haven hasn hadn don doesn didn wouldn couldn shouldn
    havent hasnt hadnt dont doesnt didnt wont wouldnt cant couldnt shouldnt
"""
# These verbs are listed by their infinitives. The first pass a subject on to what follows them.
COPULAR_VERBS = """
    appear become come continue feel get go keep look prove remain seem smell sound start begin stay
    taste tend turn
"""
EMPTY_VERBS = """
    allow ask bring buy call cause choose consider consist contain eat expect find give happen
    include know let make mean need offer order provide purchase put say see serve show take tell
    think try use want said thought regarding concerning according
"""
EMPTY_ADJECTIVES = """
    able actual certain current due entire first following last latter likely main next overall
    particular past previous second specific such supposed sure third whole 1st 2nd 3rd non
"""
CONJUNCTIONS = "and but or yet nor & / though although"
# After one of these, a phrase goes on to describe the noun before it: "the keys on my laptop".
DESCRIBING_PREPOSITIONS = """
    about after at by during for from in inside into like near on over under with
"""
SUBORDINATORS = "because if when while since so as unless until where how why what"
PARTICLES = "up down out off back through away apart"
# What follows one of these is not asserted. A verb stands for its inflections, here and below,
# and a phrase is joined by "_".
UNASSERTING = """
    nobody noone none nothing nowhere few zero less least than instead almost nearly avoid cease
    deny doubt fail failure forget inability lack missing prevent quit refusal refuse stop unable
    should shouldn shouldnt may might must ought 'd anyone anybody thought believed far_from
    please ask assume assure claim demand expect imagine looking need prefer pretend promise request
    require said seek suppose supposed wait want formerly once until whether anything_but pls plz
"""
ABILITIES = "could couldn couldnt would wouldn wouldnt"  # the same, but for "could not connect"
# The same, and these reach over "and".
CONDITIONS = """
    if unless wish hope assuming maybe perhaps hopefully ideally supposedly allegedly in_case
    as_long_as as_soon_as as_though good_luck
"""
# A clause, an infinitive or an adjective after one of these is as true as what it stands in.
PASSING_ON = """
    think believe feel guess agree find see hear show mean get make keep leave had receive
    say state report confirm appear seem prove turn happen manage begin start
    continue tend able afraid easy simple clear obvious true how a an any some another
"""
# A clause after one of these is true even if they are denied: "I didn't know it was closed".
PRESUPPOSING = """
    know realise realize notice discover learn remember regret mind care wonder love like hate
    understand aware fact glad happy pleased sorry sad surprised amazed shocked disappointed nice
    angry annoyed upset frustrated admit note mention complain enjoy adore appreciate dislike
    can_'t_believe cannot_believe cant_believe must_say would_say have_to_say no_doubt
    without_a_doubt no_wonder at_least once_again
"""
CLAUSE_OPENERS = "but yet however although though as because since so when while whereas why where"
# "X is a key ..." judges X, and does not define it.
PRAISE = """
    important key major good great big bad very significant crucial critical serious real huge
    problem bit little most same best only first main
"""

# The long form of an abbreviation starts with none of these. It may skip a link at little cost.
LONG_FORM_LINKS = "a an and against at by de des du et for from in la of on or plus s the to with"
CLAUSE_WORDS = """
    also are be been but called can had has have is it its known may not our such than that their
    these they this was we were when where which while who will
"""
# These come before a short form in its brackets.
LEAD_INS = """
    hereafter, hereinafter, henceforth, also, collectively, together, commonly, abbreviated, called,
    known, referred to, termed, short for, i.e., aka, as, or, the, an, a
"""

# No theme is about one of these alone. Each is a singular or an infinitive.
OF_ANY_SUBJECT = """
    thing stuff way time guy people person lot bit kind sort type part point case fact reason issue
    problem item product day week month year end example matter number folk etc
    get go make take give put let come say tell ask know think see look want need try use find keep
    seem happen mean like thank include follow believe feel guess hope wonder understand
    able new sure possible different actual certain due entire first last next only whole second
    real little big too over under more less none nothing
"""
# Each holds its own "not".
NEGATED_AUXILIARIES = """
    cannot cant couldnt dont doesnt didnt wont wouldnt shouldnt havent hasnt hadnt isnt arent wasnt
    werent aint unable
"""
OF_A_FIELD = "al ic ac ary ory ant ent lar ive ous"  # endings of adjectives that name a subject
QUANTIFIERS = "enough multiple various numerous countless plenty myriad umpteen"
# The noun of each, which a star marks, says nothing of a text's subject.
SET_PHRASES = """
    a *lot, a *bit, little *bit, a *couple, a *bunch, a *while, a *ton, a *dozen, *lots of,
    *loads of, *tons of, *dozens of, *hundreds of, *thousands of, *millions of, *billions of,
    in *addition, in *fact, in *order to, in *order for, in *case, in *general, in *particular,
    in *turn, in *part, in *terms of, in *accordance, in *connection with, in *relation to,
    in *regard, in *respect, with *respect, with *regard, in *spite, in *lieu, in *light of,
    in *front of, in *advance, in *contrast, on *behalf, on *top of, by *means of, by *virtue,
    of *course, for *example, for *instance, as a *result, by the *way, the other *hand,
    good *morning, good *afternoon, good *evening, et *al
"""
# With a number after them, these point to a place in a document.
CROSS_REFERENCES = "figure fig figs table equation eq eqs page pp paragraph note footnote exhibit"
# A number or a capital letter after one of these names it: error 404, plan B.
LABELS = """
    error code type version model series class grade level stage phase step tier size room gate
    route flight platform terminal floor zone port form chapter section article appendix schedule
    part plan option vitamin hepatitis category group release build generation gen
"""
# Prefixes that people write apart. With a verb they name a feature: auto renew, self check in.
PREFIXES = "auto self"
TITLES = "mr mrs ms mx dr prof messrs"
DAYS_FROM_NOW = "today yesterday tomorrow tonight tonite yday tmrw tmr"
# Greetings, chat and the Latin of citations, which a tagger takes for nouns.
FILLERS = """
    hi hello hey thanks thx thanx thanku pls plz please ok okay lol lmao lmfao omg wtf btw fyi imo
    imho idk smh tbh haha hahaha hehe ugh oops wow rt bc coz cuz ur yay yeah yep nope asap
    im ive dont cant wont didnt doesnt isnt wasnt havent hasnt couldnt wouldnt youre thats whats
    regards etc eg ie viz cf et vs ibid n/a w/o b/c c/o s/he
"""
# One of these makes a mask or a template's field of a few words in brackets.
FIELD_WORDS = """
    redacted removed deleted withheld omitted masked hidden censored protected insert your name
    address email phone number date url ssn dob id org
"""
PLACEHOLDERS = """
    null nan nat na nil none tbd tba tbc unknown undefined unspecified blank empty deleted removed
    redacted missing
"""
ROMAN_NUMERALS = "ii iii iv vi vii viii ix xi xii xiii xiv xv"  # of two letters or more
# The marks of lists, and the affixes of names.
FRAGMENTS = f"{ROMAN_NUMERALS} inc corp ltd llc plc jr sr al"

MONTH_NAMES = """
    january february march april may june july august september october november december
"""
SHORT_MONTHS = "jan feb mar apr jun jul aug sep sept oct nov dec"
MONTHS = f"{MONTH_NAMES} {SHORT_MONTHS}"
# These are part of a time after any number, and those of a zone only after a time.
CLOCK_WORDS = """
    am pm a.m p.m a.m. p.m. o'clock o’clock oclock noon midnight gmt utc est edt cst cdt mst mdt
    pst pdt akst hst bst cet cest eet eest msk ist sgt hkt jst kst aest aedt awst nzst nzdt
"""
ZONE_WORDS = "et ct mt pt eastern central mountain pacific european standard daylight local time"
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday tue tues thu thur thurs fri"
# What a number before it counts or measures. In the singular.
UNITS = """
    second sec minute min hour hr day night week wk month year yr decade time
    mm cm km meter metre inch foot ft yard mile mg kg gram lb pound oz ounce ton tonne ml litre
    liter gallon volt watt amp kw mw gw kwh mwh kv mah hz khz mhz ghz rpm mph psi hp degree star
    kb mb gb tb mbps gbps bit byte pixel px mp megapixel dpi
    percent pct cent ct dollar euro usd eur gbp million billion thousand mln bn
"""
# Written onto a number, these make a time, a date, a price or a count: 5pm, 20k, 2hrs.
COUNT_ENDINGS = """
    am pm s k m bn mln x ish h hr hrs hour hours min mins minutes sec secs day days
    wk wks weeks yr yrs years usd eur gbp
"""

# Nouns that are a verb and a particle, and that people also write as two words.
PHRASAL_NOUNS = """
    top-up set-up back-up sign-up pick-up follow-up start-up pop-up check-up clean-up line-up
    make-up mark-up mix-up build-up break-up warm-up wake-up write-up look-up lock-up tune-up
    catch-up close-up cover-up hook-up meet-up mock-up round-up scale-up screw-up stand-up take-up
    wrap-up boot-up hang-up hold-up push-up sit-up touch-up ramp-up power-up flare-up heads-up
    log-in sign-in check-in plug-in opt-in trade-in walk-in drive-in break-in buy-in add-in cut-in
    turn-on turn-off switch-on switch-off
    log-on sign-on add-on carry-on
    log-out sign-out check-out opt-out time-out roll-out pay-out print-out work-out lock-out
    drop-out cash-out buy-out burn-out black-out take-out hand-out lay-out call-out shout-out
    drop-off take-off trade-off cut-off pay-off write-off kick-off sign-off log-off lay-off rip-off
    spin-off sell-off shut-off hand-off run-off
    drop-down break-down shut-down slow-down lock-down count-down mark-down write-down
    cash-back call-back charge-back roll-back feed-back play-back buy-back pay-back
    lay-over stop-over hand-over take-over turn-over change-over fail-over carry-over roll-over
"""
# Not the same word as their parts with a hyphen or a space between them.
DIFFERENT_WORDS = """
    coop resign resent recreation recover recovery reform relay reserve resort recount recollection
    redress refuse repress retreat remark reprove restrain unionized greenhouse blackbird
    blackboard blackberry bluebird blackmail blueprint darkroom highlight highway highland shortage
    shorthand gentleman freeway broadway longhand longbow lighthouse goldfish redwood blacksmith
    sweetheart heavyweight carpet cargo carnation mandate mankind legend capsize bargain barrage
    proposition keynote postage portable earnest hatred justice kidnap panache pumpkin rampage
    tenant warrant warfare
"""

# A period after these ends no sentence, if a name follows.
BEFORE_NAMES = f"{TITLES} st ste mt ft gen sen rep rev gov lt col sgt capt pres hon fr"
# The same, if a number follows.
BEFORE_NUMBERS = f"no nos fig figs eq eqs vol sec art ch pp ref ver approx {SHORT_MONTHS}"
# The same, if the sentence goes on in lower case.
ABBREVIATIONS = "inc corp co ltd bros jr sr dept univ assn ave blvd approx etc vs al govt intl"
# With a capital after "U.S." and its like, these are part of a name.
INSTITUTIONS = """
    army navy marine marines military forces senate congress house government treasury embassy
    department constitution president ambassador attorney bank mint open dollar dollars patent
    court parliament code census customs
"""
# What follows the period in the name of a file or a program.
ENDINGS = """
    js ts py rb sh exe dll msi bat jar apk pdf doc docx xls xlsx ppt pptx csv txt xml json yaml yml
    toml ini cfg conf html htm css php asp aspx zip gz jpg jpeg png gif svg mp3 mp4 sql sys md ai
"""
SLASHED_NAMES = "tcp/ip ci/cd ac/dc ui/ux os/2 http/1 http/2 http/3 pl/sql hiv/aids km/h s/he ps/2"

# The commonest words of other languages in Latin letters, but for those that English has too.
FOREIGN_WORDS = """
    der die das und ist nicht ich ein eine einen einem dem den des mit auf für von zu sich auch es
    wir sie mein meine meinen kann habe wurde wird sind aber oder noch nach bei seit mehr sehr kein
    keine bitte danke wie wenn dass nur schon funktioniert geht
    le la les un une du de et est je ne pas que qui dans pour sur avec ce cette mon ma mes vous
    nous il elle au aux mais très sont été être suis peux depuis merci bonjour votre à ça
    el los las una unos y en por para con del se su sus mi lo como pero más muy está están estoy
    puedo tengo hay qué cuando desde porque gracias hola este esta funciona sí
    di che non per della delle degli gli nel nella sono è ho mio mia anche più questo questa
    grazie dopo perché riesco
    não uma um os em da dos meu minha você com foi são muito obrigado estou consigo já mas ao
    het een van ik niet dat zijn op voor mijn maar ook naar heb geen werkt kan bij wordt deze
    och att det är jag inte på som för har ett min mitt og ikke jeg er til af av ei ja
    nie się jest że na jak ale czy mam moja mój od jsem není pro nu și sunt din pe cu
    bir ve bu için çok değil ile yok ama yang dan tidak saya ini itu dengan untuk bisa sudah ada
    ang ng mga ko ako hindi tôi không của và là được
"""

# Further abbreviations of forms and contracts: after a company's name, and before a number.
COMPANY_FORMS = "pty pte mfg cie"
BEFORE_AMOUNTS = "acct apt avg ca est excl ext incl max min para tel tot"

# In order, from one.
CARDINALS = """
    one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen
"""
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
ORDINALS = """
    first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth
"""

# A title writes these in lower case.
SMALL_IN_TITLES = f"""
    {PREPOSITIONS} a an the as and or nor not if is be etc other due this these its your our their
"""
# No sentence, title or item ends in one of these.
NEVER_LAST = """
    a an the of to at by for from with as into than per under between and or nor but that which
    whose if is are was were be been has have had shall will would its their our your his such any
    approximately about see See
"""
# A line that holds one of these is prose, and no row of a table or a form.
SMALL_IN_PROSE = f"{NEVER_LAST} in on over not this these her each may"

# What may stand between a label and its value in a sentence: "the fee shall be set at $5".
LINKING_VERBS = """
    is are was were be been being shall will would has have had means mean equal equals equaled
    totals totaled totalled totaling totalling amounts amounted amounting remain remains remained
    stands stood reached paid payable due computed calculated established set fixed based dated
    made entered effective commence commences commencing begin begins beginning start starts
    starting occur take held expire expires end ends continue continues last lasts run runs
"""
LINKING_WORDS = """
    of at on to in as for from into per not no than less least about which that hereunder hereby
    thereafter now then between equivalent u.s. us cdn , :
"""
# These nouns only say how a value is measured: "a salary at an annual rate of $5".
MEASURES = "rate amount sum total level range value date period term basis place event cash annum"
# These leave a label the same thing, and the next make it another of its kind.
SAME_THING = """
    initial annual annualized annualised yearly monthly weekly biweekly bi-weekly semi-monthly
    hourly gross net minimum aggregate base fixed total current starting
"""
ANOTHER_THING = """
    unpaid accrued remaining deferred additional prorated pro-rated prior previous former original
    old sub renewal subsequent successive extension
"""
# After one of these and a preposition, a value is that of a part, a change or another thing.
PARTS = """
    increase raise reduction decrease change portion balance part excess remainder addition based
    percent % months years times
"""
CHANGE_WORDS = """
    rose fell grew declined increase increased decrease decreased reduced raised adjusted
"""
SUPPOSING = "if assume assumes assuming example compared"
EQUALS = "equal equivalent amount amounts amounted amounting"  # before "to"
BEFORE_OTHER_DATES = "after before following to of than or by"
COMPARISONS = "higher lower more less greater above below"  # after a difference
# These open a phrase that says more about a label: "the fee for each year is $5".
MODIFIER_OPENERS = """
    of for during under to from in on with as by between through throughout payable paid which that
    pursuant subject less before exclusive effective commencing beginning hereunder over while
"""
# These bring in another thing, to which the value then belongs.
OTHER_SUBJECT_OPENERS = """
    and or plus but if unless when provided including together exceed exceeds entitled eligible
    more up
"""
# No amount is that of one of these: "a salary for his services of $5".
OCCASIONS = "services service employment term year period hereunder rendered"
PAYMENTS = "payment installment fee price compensation consideration"
# Only these are apt to be negative, so that brackets may be their minus.
RESULTS = """
    income earnings profit loss losses result results balance flow flows equity ebitda margin
    capital variance adjustment
"""
LASTING = "renew renews renewed extend extends extended continue continues"
COUNTS = (
    "quantity qty qty. units pcs pieces hours hrs days count items weight"  # headers of columns
)
TIME_UNITS = "minute hour day week month year"
CODE_WORDS = "no no. nr nr. number # code id ref ref. reference"
