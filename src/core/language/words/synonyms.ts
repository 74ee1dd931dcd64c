import { groups } from './list';
import { keyOf, lazy } from './lexicon';

/** Each group means one thing, and is known by its first entry. `_` joins the words of a phrase. */
const SYNONYMS = `
  in on at within inside, to into onto, with via through, of 's, be = equal, and & as_well_as along_with
  not no never avoid no_longer instead_of rather_than in_place_of as_opposed_to
  always not_forget_to never_forget_to remember_to make_sure_to be_sure_to, user i me my, keep_in_mind, by_the_way
  too as_well, before prior_to ahead_of, if when whenever in_case as_long_as
  except except_for apart_from other_than, because due_to, maybe not_sure what_if how_about, formerly used_to previously
  will going_to plan_to intend_to, must should shall have_to need_to ought_to, can may able_to, every each all
  only solely alone exclusively merely nobody_but nothing_but, just only_just
  >= at_least no_less_than no_fewer_than ≥, <= at_most up_to no_more_than no_later_than ≤
  > more_than greater_than, < less_than fewer_than, approximately roughly ~, usually normally typically generally
  twice 2_times, like enjoy love fond_of, dislike hate detest, prefer favor favour, need require
  use utilize utilise make_use_of, start begin commence, finish complete, delete remove erase, store save persist
  keep retain, automatic automated, now from_now_on as_of_today as_of_now going_forward, entrypoint entry_point
  frontend front_end, backend back_end, codebase code_base, filename file_name, timeout time_out, timezone time_zone
  run execute, show display, choose pick select, allow permit, forbid prohibit disallow ban, fix repair, check verify
  contain include comprise consist_of, live reside, enable activate turn_on switch_on
  disable deactivate turn_off switch_off, ensure make_sure, change modify alter, help aid assist
  get obtain, try attempt, answer reply, buy purchase, happen occur take_place, take_over, hand_over, roll_back, shut_down, phase_out
  stay remain
  stop halt, mostly mainly primarily largely, near close_to, entire whole, often frequently
  immediately at_once right_away, manually by_hand, for_example for_instance e.g
  fast quick, big large, small little, mandatory compulsory, short brief concise
  wrong incorrect, almost nearly, daily every_day each_day once_a_day, nightly every_night each_night
  weekly every_week each_week once_a_week, biweekly fortnightly every_2_weeks every_other_week, oncall on_call
  want would_like, monthly every_month each_month once_a_month, hourly every_hour once_an_hour
  yearly annually every_year, repository repo, directory folder dir, configuration config, documentation docs
  database db, application app, production prod, development dev, environment env, dependency dep deps
  authentication auth, package pkg, library lib, pr prs pull_request, maximum max, minimum min, argument arg
  parameter param, specification spec, information info, administrator admin, message msg, email e-mail
  photo picture, colleague coworker, postgres postgresql, kubernetes k8s, javascript js, typescript ts, go golang
  node node.js nodejs, mongodb mongo, vscode vs_code visual_studio_code, macos osx mac_os, gcp google_cloud
  github-actions github_actions, gitlab-ci gitlab_ci, react react.js reactjs, vue vue.js vuejs, next.js nextjs, yaml yml
  markdown md, color colour, behavior behaviour, license licence, center centre, gray grey, organization organisation
  catalog catalogue, initialize initialise, serialize serialise, optimize optimise, normalize normalise, analyze analyse
  favorite favourite, 前 之前 以前, 后 之后 以后, 使用 用 采用, 必须 必 须 务必, 可以 能 可, 全部 所有, 启用 开启, 禁用 关闭
`;

export const LONGEST_PHRASE = 3;

const index = lazy(() => {
  const senses = new Map<string, string>();
  const phraseStarts = new Set<string>();
  for (const keys of groups(SYNONYMS).map((group) => group.map(keyOf))) {
    for (const key of keys) {
      senses.set(key, keys[0]!);
      if (key.includes(' ')) phraseStarts.add(key.slice(0, key.indexOf(' ')));
    }
  }
  return { senses, phraseStarts };
});

/** The sense of a word's key, or of a phrase's keys joined by spaces, if it has synonyms. */
export function senseOf(key: string): string | undefined {
  return index().senses.get(key);
}

export function startsPhrase(key: string): boolean {
  return index().phraseStarts.has(key);
}
