import { wordSet } from './lexicon';

// An entry such as `works_at` is the verb with that preposition, and goes before the verb alone.

/** Relations that hold one value at a time: a new value replaces the old. */
export const HOLDS_ONE = wordSet(`
  be_in be_on be_at be_within be_inside be_under live reside stay locate base sit_in host store_in store_on store_at
  store_under keep_in keep_at save_in save_to mount_at define_in come_from belong write_in implement_in code_in license
  listen default set pin cap limit fix_at equal cost expire last start begin end finish close_at open_at schedule due
  point_to resolve_to redirect_to map_to work_at work_for work_as store_as save_as go_in report_to marry own_by lead_by
  manage_by head_by run_by chair_by build_in release_on launch wohnt lebt liegt habite vit vive живет находится
  хранится 住 位于
`);

/** Relations that may well hold several values: a new one is flagged for a person. */
export const MAY_HOLD_SEVERAL = wordSet(`
  maintain own lead manage head run_on run_in run_at work focus serve_as deploy_to deploy_on publish_to ship_to target
  write_to return_as load_from read_from ask contact see
`);

/** Relations that hold many values: a new one is another fact. */
export const HOLDS_MANY = wordSet(`
  like love enjoy dislike hate want wish know learn remember support depend rely need require have include contain
  offer provide expose export import accept allow permit forbid ban reject ignore skip exclude handle cover review
  call talk connect integrate communicate read emit send receive consume produce create generate return throw raise log
  track monitor watch check validate verify test lint document mention describe explain list show display add remove
  delete fix install update visit attend meet help mentor follow eat drink collect use_by work_with block affect
  trigger ensure write make implement avoid contribute interest experience speak understand play study teach
  spricht parle habla говорит mag kennt unterstützt aime connaît gusta conoce soporta любит знает поддерживает 喜欢 支持 依赖 好き
`);

/** Relations of choosing a means: one at a time for a given purpose, but many side by side. */
export const CHOOSES = wordSet(`
  use prefer choose pick adopt favor favour run build format indent power bundle compile manage_with write_with
  nutzt nutzen verwendet verwenden benutzt benutzen bevorzugt utilise utilisons utilisent préfère usa usamos usan
  utiliza prefiere использует используем используют предпочитает 使用 采用
`);

/** Verbs with no known number of values. They are listed so that a sentence's verb can be found. */
export const OTHER_VERBS = wordSet(`
  keep put get give take go come hold let say tell ask see find think mean become seem happen occur exist remain apply
  enable disable turn switch change move migrate replace rename upgrade configure define declare specify store save load
  fetch parse render serve deploy release ship publish push pull commit merge rebase squash tag sign retry rotate
  restart stop open close wait fail pass succeed crash break approve assign notify report alert page cache queue process
  sync copy clean clear reset refresh flush encrypt compress sort filter wrap split treat mark try execute invoke
  prevent protect point develop design plan pay charge bill scale back time print answer respond join decide agree
  perform drive läuft
  laufen braucht benötigt hat tourne écoute fonctionne corre escucha tiene работает слушает запускается 运行 启用 禁用 监听 需要 有
  存储
`);

/** Verbs that are just as often nouns in a developer's sentence: "build artifacts", "the test runs". */
export const ALSO_NOUNS = wordSet(`
  build test lint log deploy release commit merge push pull tag cache queue process sync copy retry review check list
  report alert page import export call update fix format limit default name title start end design plan point time
  store load filter sort change switch upgrade restart reset refresh crash bill charge scale back document display
  support host base code study work play head lead target focus schedule cost cap license bundle block trigger return
  monitor track watch read write install help launch chair drive power mount map pass sign mark answer offer last
`);

/** Words that carry so little that "the API listens on port 80" and "the API port is 80" agree without them. */
export const LIGHT_VERBS = wordSet(`
  use run listen set live locate store keep host configure equal default serve go get happen occur hold take choose
`);
export const LIGHT_WORDS = wordSet(`always must should all any every instead again ever value current`);

/** Relations in which one subject excludes the others: "Alice owns billing", "Node 20 is required". */
export const HAS_ONE_SUBJECT = wordSet(`own lead head manage chair`);
export const SAYS_CHOSEN = wordSet(`use require prefer pin choose recommend`);

/** These hold many values, but only one version of each: "requires Node 20". */
export const NEEDS = wordSet(`need depend rely have`);

/** These rank the two things that they compare: "prefers tabs over spaces". */
export const PREFERS = wordSet(`prefer choose`);

/** In the past tense these still say what holds now, so a later choice can replace them. */
export const DECIDES = wordSet(`choose decide agree adopt set pin`);

/** Said of a thing, these make a rule of it: "review is required". */
export const PRESCRIBES = wordSet(`need allow forbid mandatory optional must can`);

/** In the passive these give a thing its one name: "is called Falcon". */
export const NAMES = wordSet(`call name title`);

/** These deny what follows them without a negation: "prevents retries", "free of side effects". */
export const PREVENTS = wordSet(`prevent forbid block disable deny refuse reject exclude hide free`);
