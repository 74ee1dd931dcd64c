import type { CommandSpec } from '../command';
import { check } from './check';
import { confirm } from './confirm';
import { conflicts } from './conflicts';
import { config } from './config';
import { context, think } from './context';
import { decide, outcome } from './decisions';
import { doctor } from './doctor';
import { documents } from './documents';
import { edit } from './edit';
import { exportCommand } from './export';
import { follow } from './follow';
import { forget } from './forget';
import { hook } from './hook';
import { importCommand } from './import';
import { indexCommand } from './index-vectors';
import { list } from './list';
import { log } from './log';
import { mcp } from './mcp';
import { observe, remember } from './observe';
import { projects } from './projects';
import { recall } from './recall';
import { restore } from './restore';
import { retain } from './retain';
import { review } from './review';
import { setup } from './setup';
import { share, unshare } from './share';
import { show } from './show';
import { tidy } from './tidy';
import { undo } from './undo';

/** Every command. Help lists them by group, and within a group in this order. */
export const COMMANDS: CommandSpec[] = [
  observe,
  decide,
  outcome,
  retain,

  recall,
  context,
  think,
  list,
  log,
  show,
  check,
  documents,

  edit,
  forget,
  restore,
  undo,
  review,
  confirm,
  conflicts,
  tidy,

  share,
  unshare,
  importCommand,
  exportCommand,

  setup,
  follow,
  mcp,
  hook,
  projects,
  indexCommand,
  doctor,
  config,

  remember,
];
