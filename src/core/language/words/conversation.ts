// The English that extraction knows, as alternatives for regular expressions. An underscore stands for a space.

import { words } from './list';

function anyOf(list: string): string {
  return `(?:${words(list).join('|').replaceAll('_', ' ')})`;
}

/** Openings that add nothing. Some are also ordinary words, and count only before punctuation. */
export const FILLERS = [
  anyOf(`by_the_way btw fyi fwiw oh ah ok okay also and but so actually anyway please just_so_you_know just_fyi
    for_context for_the_record for_what_it's_worth heads[-\\x20]up as_you_know as_i_(?:said|mentioned) basically
    personally honestly yeah yep nope hey hi hello (?:it_)?turns_out(?:_that)? one_more_thing ps p\\.s\\. psa alright
    in_case_you_(?:didn't_know|missed_it|were_wondering) just_so_(?:it's|we're|you're)_(?:on_record|clear|aware) for_your_information just_to_(?:be_clear|let_you_know)`) +
    String.raw`(?:\s*[,:–—]\s*|\s+(?:- )?)`,
  anyOf(`no yes well right sure thanks thank_you great cool nice perfect good sorry hmm+ um wait now plus again look
    correction update context background reminder quick_note side_note tip good_morning got_it to_be_clear however
    for_reference one_thing first second finally lastly done awesome yup ugh wow morning to_be_(?:honest|fair)
    to_clarify that_(?:worked|works|helped) good_(?:catch|point|to_know) (?:one_more|another|quick|small)_(?:thing|note|reminder|context|update|fyi|heads[-\\x20]up)`) +
    String.raw`(?:\s*[,:–—]\s*| - )`,
].join('|');

/** Openings with which a speaker asks for something to be kept. */
export const MEMORY_CUES = anyOf(`(?:just_)?remember(?:_that|_this)?(?!_to\\b|_when\\b|_how\\b|_what\\b)
  (?:keep|bear)_in_mind(?:_that)? note_that note(?=:) don['’]t_forget(?:_that)?(?!_to\\b) for_future_reference
  from_now_on going_forward from_here_on(?:_out)? in_(?:the_)?future as_a_(?:general_)?rule(?:_of_thumb)? in_general
  (?:important|rule|convention|decision|policy|preference|gotcha)(?=:) (?:just_|as_)?a_reminder(?:_that)?
  you_should_know(?:_that)? be_aware(?:_that)? (?:make_a|take)_note_that (?:house|team|ground)_rule(?=:)
  (?:one|another|some|a|the)_?(?:\\w+_)?thing_to_(?:know|note|remember|keep_in_mind)(?:_is(?:_that)?)?
  (?:the|our)_(?:rule|convention|policy)_(?:here_)?is_that it(?:['’]s|_is)_(?:important|essential|worth_(?:knowing|noting|remembering))_that`);

export const COMMON_OPENERS = anyOf(`the a an our my we i all every each no any this never always don do use prefer
  avoid keep run to when before after in on for if only ask write put make staging production`);

export const DETERMINERS = anyOf(`the a an our my your their its his her all every each any no both most this these`);

export const PREPOSITIONS = anyOf(`in on at to by with from for under through via into as behind over against across
  after before between inside within per using without`);

/** Verbs that say how something is built, set or done, in their base form. */
export const STATIVE_VERBS = anyOf(`
  accept allow apply approve authenticate back begin belong bind block build bundle cache call cap carry check close
  come communicate compile connect consist consume contain control convert cost count cover create default define
  delete depend deploy describe do drop emit enable encode encrypt end enforce exclude execute exist expect expire
  export expose extend fall feed fetch fire flow follow forbid format forward generate get go handle happen have hold
  host ignore implement import include index inherit install keep last limit lint listen live load lock log manage map
  match mean meet merge mirror mock mount name need occur offer open override parse persist pin point poll power process
  produce provide proxy publish pull push put queue read receive redirect refer refresh reject release reload rely
  render replace replicate represent require reserve reset reside resolve restart retain retry return review roll
  rotate route run save scale schedule send serve set share ship sign sit skip speak split squash stand start stay store
  stream strip support sync tag take talk target terminate test time track treat trigger upload use validate verify
  version wrap write`);

/** Verbs that open an order, in their base form, besides the stative ones. */
export const ORDER_VERBS = anyOf(`add adjust analy[sz]e answer ask avoid be bump change clean clear comment commit
  compare continue copy debug disable document double-check draft edit ensure explain extract figure find finish fix
  give help implement increase indent insert investigate leave let list look lower make mark mention move paste prefer
  prefix print proceed raise rebase rebuild reduce refactor regenerate remember remind remove rename reply rerun re-run
  respond revert rewrite search see show sort stick stop suggest summari[sz]e swap switch tell throw translate try turn
  undo update upgrade wait walk launch seed source`);

/** Orders that are done once, whatever follows them. */
export const TASK_VERBS = anyOf(`fix check find look investigate debug help explain show tell give see try finish go`);

/** Verbs with which people also describe what is on their screen. */
export const SCREEN_VERBS = anyOf(`contain load return get go run have has take fire render start end open close come
  happen stay match include print point display call send receive produce do`);

export const CHANGE_VERBS = anyOf(`changed switched moved migrated upgraded downgraded renamed replaced bumped raised
  lowered increased decreased reduced relocated went extended shortened doubled halved ported consolidated transitioned standardi[sz]ed dropped deprecated adopted retired`);

export const IRREGULAR_PAST = anyOf(`was were had did got ran saw found made took wrote broke went came gave sent left
  thought said told forgot lost spent threw hit built began meant kept felt knew caught`);

/** How a piece of work is going, or how someone feels about it. */
export const PASSING_STATES =
  anyOf(`done finished complete completed queued blocked passed passing left next over at_\\d+%
  the_(?:worst|best|same|problem|issue|culprit|cause) on_(?:its|the|my)_way ready fixed resolved broken down up back green red
  fine ok okay good great nice bad wrong right correct incorrect weird strange odd ugly messy slow fast better worse
  empty blank missing gone stuck off null undefined unclear confusing annoying awesome amazing perfect terrible awful
  horrible interesting helpful useless close hard easy tricky busy tired happy sorry sure cleaner clear obvious merged
  pushed attached updated applied added removed pending in_progress under_way underway outdated stale unused misaligned
  cut_off out_of_date a_mess a_pain a_nightmare a_disaster a_bit a_little a_lot too so_\\w+ way_\\w+ kind_of on_fire cool fun boring`);

/** Subjects that belong to the conversation and not to the project. */
export const PASSING_SUBJECTS = anyOf(`problem issue bug error errors failure cause culprit fix diff output result
  results trace stack_trace screenshot question answer idea point thing reason goal plan next_step last_step rest change
  changes patch pr test demo page modal button spinner dropdown status progress option approach code work meeting solution suggestion explanation weather typo mistake warning exception crash difference attempt`);

export const ROLES = anyOf(`owner maintainer lead manager boss reviewer approver contact architect designer engineer
  developer dev admin administrator dba sre cto ceo pm em vp director expert founder intern contractor analyst teammate
  colleague scientist tester writer champion head person mentor stakeholder officer qa dri sme go-to`);

export const PEOPLE_VERBS =
  anyOf(`(?<!(?:its|their|our|your|my|his|her)_)owns? maintains? leads? looks?_after reports?_to works_(?:at|from|remotely)
  (?:is|are)_(?:responsible_for|in_charge_of|on[-\\x20]call|based_in|owned_by|maintained_by|led_by)
  (?:took|takes|has_taken|is_taking)_over signs?[-\\x20]off joined left_the_(?:team|company) (?:to|on|in)_the_\\S+_team`);

/** What makes a person of a capitalised subject: tools handle things too, but they do not like them. */
export const HUMAN_VERBS =
  anyOf(`prefers likes dislikes hates loves wants knows speaks reviews approves works insists wrote
  designed (?:has|needs)_to_(?:approve|review|sign) must_(?:approve|review|sign)`);

export const GROUPS = anyOf(`team squad group department guild crew folks`);

export const TROUBLE =
  anyOf(`fail(?:s|ing)? failed(?!_[a-z]{2,}[^s]s\\b(?<!this|unless)) crash(?:es|ed|ing)? hangs freezes broke breaks throws errors_out
  blows_up times_out(?!_after_\\d) complains flickers (?:does|do|did|is|are)(?:n't|_not)_(?:work|compile|load|start|render|show|build|pass|match|seem|look|help|make_sense|open|close|appear|respond|exist_on|do_anything|update|fire)\\w*
  won't(?!_(?:support|use|be_(?:using|supporting))) is_not_(?:defined|assignable|a_function|recognized) not_found blank
  takes_(?:forever|ages) can't_(?:find|get|see|reproduce) 404s 500s returns?_(?:an?_)?(?:undefined|null|nan|nothing|empty|error|[45]\\d\\d(?!_(?:for_\\S+_?\\w*s\\b|if\\b)))
  wrong keeps_\\w+ing bug(?!_(?:report|fix|track)) typo weird strange regression outage slowly sluggish
  never_(?:goes|loads|finishes|returns|fires|ends|stops) an_empty (?:in)?correctly(?=\\W*$) fine(?=\\W*$) without_(?:any_)?(?:errors|issues|problems)`);

export const HEDGES = anyOf(`maybe perhaps might probably possibly apparently hopefully seems? appears?_to looks_like
  sounds_like i_(?:don't_)?(?:think|guess|suppose|suspect|believe|bet|hope|wish|wonder|feel|assume|doubt) wondering
  not_sure no_idea not_certain what_if suppose imagine could would(?!_(?:rather|prefer)) considering
  thinking_(?:about|of) tempted someday some_day at_some_point eventually haven't_decided tbd in_theory
  may_(?:be|have|want|need) if_(?:we|i)_(?:were|had|\\w+ed) should_(?:work|fix|do_it|be_(?:fine|ok|good|enough|done))`);

/** Words that tie a sentence to this moment or this screen. */
export const HERE_AND_NOW = anyOf(`right_now for_now at_the_moment atm today tonight tomorrow yesterday last_night
  this_(?:morning|afternoon|evening|week|time|once) so_far yet (?<!we're_|we_are_|we_)still again earlier in_a_(?:minute|moment|sec|second|bit)
  (?:minutes?|hours?|moment)_ago just_now temporarily asap real_quick (?<!and_|or_)later all_day suddenly on_my_(?:end|side) lol haha
  (?:above|below)(?!_\\S*\\d) next_up after_lunch on_(?:vacation|holiday|leave) left(?=\\W*$) remaining
  until_(?:\\w+day|next|then) is_(?:on_|this_|next_)\\w+day(?!s|_\\w+s\\b) for_the_moment as_we_speak on_my_(?:machine|laptop) attached (?:on|at)_line_\\d+ line_\\d+ the_following successfully as_expected the_(?:first|second|other|last|new|old)_(?:one|option|approach|version)
  (?:that|those)_(?:one|ones|file|function|line|part|change|test|error)s?
  (?:this|these)(?!_(?:days|sprint|quarter|year|repo|repository|project|codebase|code_base|team|monorepo|app|service|package|company|workspace|library|org|machine|product)\\b)
  your_(?:last|previous|change|fix|code|answer|suggestion|version|patch|help)`);

export const HABITS = anyOf(`always never whenever every_time each_time by_default by_convention usually normally
  generally typically mostly from_now_on going_forward everywhere as_a_rule in_general`);

export const ENVIRONMENTS = anyOf(
  `staging production prod development dev local qa ci windows macos linux ios android`,
);

export const AUXILIARIES = `${anyOf('is are was were do does did can could should would will shall has have am')}(?:n't)?`;

export const VERBS = `(?:${STATIVE_VERBS}|${ORDER_VERBS})`;

/** One word, with its space, that may stand between a subject and its verb. */
export const ADVERB = `(?:${anyOf(`\\w+ly also all only now always never both just still much do (?:do|does)(?:n't|_not) no_longer`)} )`;

export const FREQUENCIES = anyOf(
  `every each per daily nightly hourly weekly monthly quarterly automatically once twice`,
);

/** Programs that begin a command line. */
export const COMMANDS =
  anyOf(`npm npx pnpm yarn bun make cargo go pip uv poetry pytest docker kubectl helm terraform git
  gradle mvn dotnet rake rails bundle composer just \\./\\S+`);
