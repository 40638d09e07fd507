"""What English words do in a claim. Its names of products serve every language."""

from __future__ import annotations

from ..words import Vocabulary

_LINES = """
filler: can now currently nowadays actually really very quite just still also too usually typically normally generally
    mostly always often do does did will please anymore again already only definitely absolutely strongly much ever
    all each every per that this these those there it he she they them him some any approximately roughly exactly
    o'clock recently officially primarily mainly
self: user user's i i'm me my we our us
the: the his her their its
a: a an another
link place: in on at under inside behind
link to: until to into onto from via through
link by: by
link for: for
link as: as
link: near before after of with about around
and: and or &
stop: but because although though however whereas while which who so
than: over than instead_of rather_than
not: not never no cannot can't won't don't doesn't didn't without neither nor no_longer stopped quit gave_up given_up
    non
is: was_changed_to was_updated_to updated_to was_raised_to was_increased_to was_reduced_to was_rescheduled_to
    has_been_changed_to turned is are am be been being remains became has_been have_been has_become !isn't !aren't
    will_be set_to changed_to has_changed_to been_moved_to was_moved_to is_moved_to has_been_moved_to rescheduled_to
    rescheduled_for postponed_to increased_to raised_to reduced_to lowered_to scheduled_for scheduled equals
is past: was were !wasn't !weren't
verb have: has have having owns own got has_got !hasn't !haven't !lacks
verb use: uses use using switched_to has_switched_to migrated_to has_migrated_to !avoids !avoid
verb prefer: prefers prefer wants want would_like favours favors
verb need: needs need requires require required mandatory must !optional
verb allow: allowed allows permitted !forbidden !prohibited !banned !disallowed
verb enable: enabled turned_on switched_on activated !disabled !is_off !are_off !turned_off !switched_off !deactivated
verb start: starts start begins begin
verb end: ends end finishes
verb cost: costs cost priced
verb earn: earns earn
verb run: runs run running
verb take: takes take taking
verb last: lasts
verb leave: leaves departs
verb listen: listens listening
verb expire: expires expire
verb open: opens
verb close: closes
verb weigh: weighs
verb wake: wakes_up wakes wake_up gets_up get_up
verb work: works work working
one place: lives live living resides reside residing based located situated moved_to has_moved_to relocated_to
    has_relocated_to headquartered hosted_in stored kept retained saved parked held takes_place take_place
one employer: works_at works_for work_at work_for working_at working_for employed_by employed_at
one job: works_as work_as working_as employed_as
one name: called named name goes_by renamed_to
one born: born
one spouse: married_to engaged_to dating
one boss: reports_to report_to managed_by led_by headed_by
one written: written_in implemented_in coded_in rewritten_in
one host: hosted hosted_on deployed_to deployed_on deploys_to deploy_to
one-name origin: comes_from is_from originally_from grew_up
one owner: owned_by belongs_to assigned_to maintained_by
one-name drive: drives drive rides
one vehicle: drives_a drives_an
one commute: commutes_by commutes_on commute_by
one-name club: plays_for
one-name platform: runs_on run_on running_on
one degree: graduated_from
one-name school: attends goes_to studies_at enrolled
one-name bank: banks
one-name licence: licensed
one-name workplace: works_in work_in works_from
one-name built: built_with built_on built_in powered_by
one-name major: majors_in majoring_in
heads lead: leads heads manages chairs
many like: likes like loves love enjoys enjoy adores fond_of fan_of a_fan_of keen_on !dislikes !dislike !hates !hate
    !detests !loathes !can't_stand !cannot_stand
many eat: eats eat eating
many drink: drinks drink drinking
many support: supports support supported
many allergy: has_an_allergy !has_no_allergy allergic allergy allergies
many formerly: former used_to previously formerly once
many visit: !has_never_been_to !have_never_been_to been_to has_been_to have_been_to
many lived: lived
many worked: worked
many: scored shops travels flies volunteers contributes posts listens_to talks writes_to donates invests popular
    logged speaks speak knows know plays play reads read watches watched learning learns studied studying visited
    visits visit visiting went travelled traveled flew met gave spoke taught held brought found lost won sold told
    drove rode swam slept stayed called_on going_to going heading translated bought ordered ate tried saw attended ran
    weighed spent paid received sent wrote finished completed fixed added released shipped booked talked discussed
    mentioned asked said intolerant interested fluent good_at afraid member depends includes include contains
    integrates accepts offers provides exposes handles available compatible connects sells collects follows subscribes
    works_with works_on working_on lives_with wants_to plans_to hopes_to would_like_to sometimes occasionally tested
    failed crashed had took made
attribute: favourite/favorite/preferred/fav default main/primary address email/e-mail timezone/time_zone nickname
    surname username hostname password title job/occupation/profession role status colour/color theme language editor
    shell branch password_manager browser font currency format licence/license type size goal codename pronouns
    nationality hometown employer major diet religion framework provider engine region level priority mode method
    strategy best_friend database_user admin_user ssh_user
plain kin: wife husband partner mother/mum/mom father/dad boss dog cat
several: friend colleague coworker sister brother sibling daughter son child/children/kid/kids cousin aunt uncle niece
    nephew neighbour/neighbor client customer hobby pet teammate student contributor
label: room ticket invoice issue order item note fact entry record task step rule bug pr node host server vm rack
    floor chapter page line phase stage sprint release build case test account project service device sensor team
    building unit machine worker shard batch week day season episode option plan flight bus route table slot bay gate
    number
number 0: zero one two/twice three four five six seven eight nine ten eleven twelve/noon thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty
unit duration: ms/milliseconds second/seconds/sec/secs minute/minutes/min/mins hour/hours/hr/hrs days weeks
    month/months year/years
unit age: years_old/year_old
unit bytes: kb mb gb/gigabytes tb/terabytes
unit weight: mcg mg g/grams kg/kilos/kilograms lb/lbs/pounds
unit length: mm cm km miles metres/meters feet/ft
unit money: euro/euros/eur/€ dollar/dollars/usd/$ gbp/£ yen/¥ ₽/руб/рублей/рубля ₹/rupees lira/₺ reais pesos
    zł/złotych rupiah
when weekday: Monday/Mondays Tuesday/Tuesdays Wednesday/Wednesdays Thursday/Thursdays Friday/Fridays
    Saturday/Saturdays Sunday/Sundays
when month: January/Jan February/Feb March April/Apr May June/Jun July/Jul August/Aug September/Sep/Sept October/Oct
    November/Nov December/Dec
rival colour: red blue green yellow black white grey/gray silver purple pink orange brown teal navy blonde/blond
rival frequency: hourly daily/nightly weekly fortnightly/biweekly monthly quarterly yearly/annually/annual
rival daytime: morning/mornings afternoon/afternoons evening/evenings night/nights
rival ordinal: first third fourth fifth
rival marital: married single divorced widowed engaged
rival diet: vegan vegetarian pescatarian omnivore/meat-eater
rival shade: dark light
rival length: short/brief/concise/terse long/detailed/verbose/lengthy/thorough
rival tone: formal informal/casual
rival visibility: public private
rival hand: left-handed right-handed
rival side: left right
rival direction: north south east west
rival rank: junior senior principal intern
rival skill: beginner/novice intermediate advanced/expert
rival workplace: remote/remotely/from_home on-site/onsite/in-office/in_the_office/in_person hybrid
rival hours: full-time part-time
rival state: open closed
rival activity: active inactive paused/on_hold archived deprecated cancelled/canceled
rival reach: online offline
rival truth: true false
rival sign: positive negative
rival height: high/highest medium low/lowest
rival bulk: small large/big
rival heat: hot/warm cold/iced
rival speed: fast slow
rival hour: early late
rival life: alive dead/deceased
rival sex: male female
rival temper: introvert/introverted extrovert/extroverted
rival verdict: approved/accepted rejected/denied
rival outcome: passing/passes failing/fails
rival work: employed unemployed retired self-employed
rival control: manual/manually automatic/automatically
rival access: read-only writable/read-write
rival sync: synchronous asynchronous
rival price: cheap expensive
rival ease: easy hard/difficult
rival quality: good/great bad/poor
rival noise: quiet loud/noisy
rival mood: happy sad
rival strength: strong weak
rival wealth: rich broke
rival fill: full empty
rival trend: increasing/rising/growing decreasing/falling/shrinking
rival order: ascending descending
rival progress: done/complete pending/in_progress blocked
rival health: healthy sick/ill/broken
rival setting: indoors/indoor outdoors/outdoor
rival chronotype: morning_person/early_bird night_owl
rival tests: Pytest Unittest
rival script-tests: Jest Vitest Mocha
rival pipeline: Jenkins CircleCI GitHub_Actions GitLab_CI
rival tracker: Jira Trello Asana
rival breed: labrador poodle beagle collie terrier spaniel retriever dachshund husky bulldog pug greyhound corgi
rival serial: JSON XML YAML TOML
rival bundler: Webpack Vite Rollup Esbuild
rival seat: window aisle
rival indent: tabs/tab spaces
rival measures: metric imperial
rival temperature: Celsius Fahrenheit
rival dwelling: flat/apartment house
rival trade: nurse doctor/physician teacher lawyer engineer developer/programmer designer accountant architect chef
    pharmacist journalist scientist analyst electrician plumber pilot paramedic mechanic librarian manager consultant
    researcher professor recruiter therapist dentist surgeon vet nutritionist translator photographer
rival database: Postgres/PostgreSQL MySQL MariaDB SQLite MongoDB DynamoDB
rival packages: Npm Pnpm Yarn Bun
rival python-packages: Pip Poetry Uv Pipenv Conda
rival editor: Vim Neovim Emacs VSCode/VS_Code/Visual_Studio_Code Sublime Zed Helix IntelliJ PyCharm
rival shell: Bash Zsh
rival system: Windows MacOS Linux
rival distribution: Ubuntu Debian Fedora Arch CentOS Alpine NixOS
rival phone: IPhone Android Pixel Galaxy
rival cloud: AWS Azure GCP/Google_Cloud Hetzner DigitalOcean Heroku
rival forge: GitHub GitLab Bitbucket
rival frontend: React Vue Angular Svelte
rival backend: Django Flask FastAPI Rails Laravel
rival proxy: Nginx Apache Caddy Traefik
rival browser: Firefox Chrome Safari
rival tongue: American British English French German Spanish Italian Portuguese Dutch Polish Russian Turkish Arabic
    Hindi Chinese Japanese Korean Norwegian Swedish Danish Greek Irish Canadian Australian Brazilian Mexican Indian
taste drink: tea coffee
taste pet: cats dogs
taste travel: train/trains flying/plane/planes driving
taste coding: Python JavaScript TypeScript Rust Java Ruby Kotlin Golang
name country: Germany France Spain Italy Portugal Netherlands Belgium Poland Russia Ukraine Turkey Norway Sweden
    Denmark Finland Ireland England Scotland Wales UK USA/US/United_States Canada Mexico Brazil Argentina India China
    Japan Korea Vietnam Thailand Indonesia Australia Austria Switzerland Greece Egypt Nigeria Kenya California Texas
"""

ENGLISH = Vocabulary(
    "en",
    _LINES,
    rewrites=(
        (r"\AA ", "a "),  # Anywhere else it is a name: plan A.
        (r" from (?:(?<=moved from )|(?<=ched from )|(?<=ged from )|(?<=ated from ))(?:\S+ ){1,3}?to ", " to "),
        (r" on(?<=is on)(?=\.?\Z)", " enabled"),
        (r" (?<=\d )([AaPp])\.?[Mm]\b", r"\1m"),
    ),
)
