// `npm run build && npx tsx test/bench/speed/hooks.ts`: the hooks against Node's own start, in a project with much to read.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import path from 'node:path';
import { stopHelper } from '../../meaning/support';
import { CLI, Sandbox } from '../../support/soul';
import { facts, queries } from './facts';
import { summary } from './timing';

const [MEMORIES, RULE_FILES, RULES_EACH, SHARED, RUNS] = [1000, 50, 10, 100, 30];

function prepare(box: Sandbox, stored: string[]) {
  execFileSync('git', ['init', '--quiet'], { cwd: box.folder });
  const rules = facts(RULE_FILES * RULES_EACH, 5).map((rule) => `- ${rule}\n`);
  for (let i = 0; i < RULE_FILES; i++) {
    box.write(`part${i}/AGENTS.md`, rules.slice(i * RULES_EACH, (i + 1) * RULES_EACH).join(''));
    box.write(`part${i}/main.ts`, `export const part = ${i};\n`);
  }
  const lines = stored.map((content, i) => ({ content, at: i < RULE_FILES ? `part${i}/main.ts:1` : undefined }));
  const batch = box.run(['observe', '--batch', '-'], { input: lines.map((line) => JSON.stringify(line)).join('\n') });
  assert.equal(batch.status, 0, batch.stderr);
  const ids = box.json(['list', '--limit', String(SHARED)]).map(({ id }) => id);
  box.json(['share', ...ids, '--yes']);
  box.json(['setup', '--client', 'claude']);
  delete box.env.SOUL_MEANING;
  box.json(['index']);
}

/** Bash reports the CPU time of the process and of its children, which other load does not stretch. */
function timed(box: Sandbox, args: string[], event = {}) {
  const input = JSON.stringify({ cwd: box.folder, ...event });
  const script = ['--norc', '-c', 'TIMEFORMAT="%3R %3U %3S"; time "$@"', 'bash', process.execPath, ...args];
  const { stdout, stderr } = spawnSync('bash', script, { cwd: box.folder, env: box.env, input, encoding: 'utf8' });
  const [wall, user, system] = stderr.split(' ').map((seconds) => 1000 * Number(seconds));
  assert.ok(wall > 0, stderr);
  return { wall, cpu: user + system, stdout };
}

async function main() {
  const box = new Sandbox();
  try {
    const stored = facts(MEMORIES + SHARED, 1);
    prepare(box, stored);
    const hook = (event: object) => timed(box, [CLI, 'hook', '--client', 'claude'], event);
    const rounds = queries(stored, RUNS).map(({ query }, i) => ({
      '`node -e 0`': timed(box, ['-e', '0']),
      'After a file': hook({
        hook_event_name: 'PostToolUse',
        session_id: `file ${i}`,
        tool_input: { file_path: path.join(box.folder, `part${i}/main.ts`) },
      }),
      'On a prompt': hook({
        hook_event_name: 'UserPromptSubmit',
        session_id: `prompt ${i}`,
        prompt: `what is the ${query}?`,
      }),
      'At the start': hook({ hook_event_name: 'SessionStart', session_id: `start ${i}` }),
    }));
    const median = (name: string, clock: string) => summary(rounds.map((round) => round[name][clock])).median;
    console.log('| Median | CPU | Wall clock |\n| --- | --- | --- |');
    for (const [i, name] of Object.keys(rounds[0]).entries()) {
      assert.ok(
        i === 0 || rounds.filter((round) => round[name].stdout).length > RUNS / 2,
        `${name}: it seldom answered.`,
      );
      const cell = (clock: string) =>
        `${median(name, clock).toFixed(0)} ms, ${(median(name, clock) / median('`node -e 0`', clock)).toFixed(1)}×`;
      console.log(`| ${name} | ${cell('cpu')} | ${cell('wall')} |`);
    }
  } finally {
    await stopHelper(box.home);
    box.remove();
  }
}

void main();
