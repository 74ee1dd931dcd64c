import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { edit } from '../../../src/app/edit/edit';
import { forget } from '../../../src/app/edit/forget';
import { lookAgain } from '../../../src/app/follow/index-keeper';
import { listMemories } from '../../../src/app/recall/list';
import { reviewItems } from '../../../src/app/review/review';
import { share } from '../../../src/app/share/share';
import { seeded } from '../../support/seeded';
import { observe, useSandbox } from '../../support/soul';

const STEPS = 45;
const SEEDS = (process.env.SEEDS ?? '1,2').split(',').map(Number);
const COMMON = ['Sign every commit', 'The API listens on port 3000', 'The API listens on port 4000'];

describe('three clones that share through git', function () {
  this.timeout(180_000);
  const t = useSandbox();

  function tryGit(cwd: string, ...args: string[]) {
    const config = ['user.name=Dev', 'user.email=dev@example.org', 'gc.auto=0', 'maintenance.auto=false'];
    const env = { ...t.box.env, GIT_CONFIG_NOSYSTEM: '1' };
    return spawnSync('git', [...config.flatMap((each) => ['-c', each]), ...args], { cwd, env, encoding: 'utf8' });
  }
  function git(cwd: string, ...args: string[]) {
    const { status, stdout, stderr } = tryGit(cwd, ...args);
    assert.equal(status, 0, `git ${args.join(' ')}: ${stderr}`);
    return stdout;
  }

  for (const seed of SEEDS) {
    it(`end with the same memories, lose none, and leave git clean (seed ${seed})`, async () => {
      const random = seeded(seed);
      const any = <Item>(items: Item[]) => items[Math.floor(random() * items.length)];
      const origin = t.box.mkdir('origin');
      git(t.box.folder, 'init', '-q', '-b', 'main');
      git(t.box.folder, 'commit', '-q', '--allow-empty', '-m', 'Start');
      git(t.box.root, 'clone', '-q', '--bare', t.box.folder, origin);
      const clones = await Promise.all(
        ['a', 'b', 'c'].map(async (name) => {
          const folder = t.box.mkdir(name);
          git(t.box.root, 'clone', '-q', origin, folder);
          const env = { ...t.box.env, SOUL_HOME: t.box.mkdir(`${name}-home`) };
          return { folder, env, branch: 'main', hasTopic: false, soul: await t.box.open({ folder, env }) };
        }),
      );
      type Clone = (typeof clones)[number];

      /** For each memory that was shared: every text that a person gave it, and how often it was edited or deleted. */
      const history = new Map<string, { texts: string[]; touches: number; isDeleted: boolean }>();
      const sharedIn = ({ soul }: Clone) => (lookAgain(soul), listMemories(soul).filter(({ shared }) => shared));
      const ownIn = (clone: Clone) =>
        sharedIn(clone)
          .filter(({ id }) => history.has(id))
          .sort((a, b) => a.content.localeCompare(b.content));
      const commit = ({ folder }: Clone) => (
        git(folder, 'add', '-A'),
        git(folder, 'commit', '-q', '--allow-empty', '-m', 'Work')
      );
      const common = new Set<string>();

      function merge(clone: Clone, ref: string) {
        if (tryGit(clone.folder, 'merge', '-q', '--no-edit', ref).status === 0) return;
        const files = git(clone.folder, 'diff', '--name-only', '--diff-filter=U').trim().split('\n');
        lookAgain(clone.soul);
        const reported = reviewItems(clone.soul).flatMap((item) => (item.kind === 'unreadable' ? item.path : []));
        for (const file of files) {
          assert.ok(history.get(file.slice(-15, -3))!.touches > 1, `${file} conflicts, and was changed by one person`);
          const hasMarkers = fs.readFileSync(path.join(clone.folder, file), 'utf8').includes('<<<<<<<');
          assert.equal(reported.includes(file), hasMarkers);
          if (hasMarkers) git(clone.folder, 'checkout', '--theirs', '--', file);
        }
        commit(clone);
      }
      function switchTo(clone: Clone, branch: string) {
        git(clone.folder, 'switch', '-q', ...(branch === 'topic' && !clone.hasTopic ? ['-c'] : []), branch);
        Object.assign(clone, { branch, hasTopic: clone.hasTopic || branch === 'topic' });
      }
      function sync(clone: Clone) {
        git(clone.folder, 'fetch', '-q');
        merge(clone, 'origin/main');
        if (clone.branch === 'main') git(clone.folder, 'push', '-q', 'origin', 'main');
      }
      function shareNew(clone: Clone, step: number) {
        const content = `Module mod${step} is built with flag${step}`;
        const { id } = observe(clone.soul, { content, dedup: false });
        share(clone.soul, { ids: [id] });
        history.set(id, { texts: [content], touches: 0, isDeleted: false });
        commit(clone);
      }
      function touch(clone: Clone, content?: (old: string) => string) {
        const memory = any(ownIn(clone));
        if (!memory) return;
        const known = history.get(memory.id)!;
        if (content)
          known.texts.push(edit(clone.soul, { id: memory.id, content: content(memory.content) }).memory.content);
        else forget(clone.soul, { ids: [memory.id] });
        Object.assign(known, { touches: known.touches + 1, isDeleted: known.isDeleted || !content });
        commit(clone);
      }

      const moves: ((clone: Clone, step: number) => unknown)[] = [
        shareNew,
        shareNew,
        sync,
        sync,
        (clone, step) => touch(clone, (old) => old.replace(/flag\d+/, `flag${100 + step}`)),
        (clone, step) => touch(clone, (old) => old.replace(/flag\d+/, `flag${200 + step}`)),
        (clone) => touch(clone),
        (clone) => switchTo(clone, clone.branch === 'main' ? 'topic' : 'main'),
        (clone) => clone.hasTopic && merge(clone, clone.branch === 'main' ? 'topic' : 'main'),
        (clone) => {
          const content = any(COMMON)!;
          share(clone.soul, { ids: [observe(clone.soul, { content, dedup: false }).id] });
          common.add(content);
          commit(clone);
        },
        (clone) => {
          const content = any(ownIn(clone))?.content;
          if (content) assert.equal(observe(clone.soul, { content }).action, 'SKIPPED');
          assert.equal(git(clone.folder, 'status', '--porcelain'), '');
        },
      ];
      for (let step = 0; step < STEPS; step++) {
        const clone = any(clones)!;
        lookAgain(clone.soul);
        any(moves)!(clone, step);
      }
      for (const clone of clones) {
        switchTo(clone, 'main');
        if (clone.hasTopic) merge(clone, 'topic');
        sync(clone);
      }
      clones.forEach(sync);

      const newcomer = { ...clones[0]!, soul: await t.box.open({ folder: clones[0]!.folder }) };
      const [first, ...others] = [...clones, newcomer].map((clone) => {
        const all = sharedIn(clone);
        const rivalsOf = (ids: string[]) => ids.filter((id) => all.some((each) => each.id === id)).sort();
        return all
          .map(({ id, content, source, conflictsWith }) => ({ id, content, source, rivals: rivalsOf(conflictsWith) }))
          .sort((one, other) => one.id.localeCompare(other.id));
      });
      for (const other of others) assert.deepEqual(other, first);
      assert.ok(history.size > 2);
      for (const [id, { texts, touches, isDeleted }] of history) {
        const content = first!.find((each) => each.id === id)?.content;
        if (touches <= 1) assert.equal(content, isDeleted ? undefined : texts.at(-1));
        else assert.ok(content ? texts.slice(1).includes(content) : isDeleted, `${id} was lost`);
      }
      for (const content of common) assert.equal(first!.filter((each) => each.content === content).length, 1);
      for (const { folder } of clones) assert.equal(git(folder, 'status', '--porcelain'), '');
    });
  }
});
