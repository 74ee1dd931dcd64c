import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { doctor } from '../../src/app/upkeep/doctor';
import { linkProject, listProjects, splitProject } from '../../src/app/upkeep/projects';
import { repair } from '../../src/app/upkeep/repair';
import { normalizeRemote } from '../../src/store/projects/git';
import { forget } from '../../src/app/edit/forget';
import { purge } from '../../src/app/edit/purge';
import { historyOf, recentChanges } from '../../src/app/history/history';
import { undo } from '../../src/app/history/undo';
import { listMemories } from '../../src/app/recall/list';
import { getRow } from '../../src/store/tables/rows';
import { active, observe, useSandbox } from '../support/soul';

describe('which project a folder belongs to', () => {
  const here = useSandbox();
  const git = (cwd: string, ...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd,
      stdio: 'pipe',
      encoding: 'utf8',
    });
  const repository = (name: string, origin?: string) => {
    const folder = here.box.mkdir(name);
    git(folder, 'init');
    git(folder, 'commit', '--allow-empty', '-m', 'First');
    if (origin) git(folder, 'remote', 'add', 'origin', origin);
    return folder;
  };
  const store = async (folder: string, content = 'alpha', scope = 'project') =>
    observe(await here.box.open({ folder }), { content, scope });
  const seenIn = async (folder: string) => active(await here.box.open({ folder }));

  it('is the enclosing repository, and nothing is put in its working tree', async () => {
    const web = repository('web');
    await store(here.box.mkdir('web', 'src', 'deep'));
    assert.deepEqual(await seenIn(web), ['alpha']);
    assert.equal(git(web, 'status', '--porcelain', '--ignored'), '');
    assert.deepEqual(await seenIn(repository('web/vendor')), []);
  });

  it('is the same in a worktree', async () => {
    const web = repository('web');
    git(web, 'worktree', 'add', '../feature');
    await store(path.join(here.box.root, 'feature'));
    assert.deepEqual(await seenIn(web), ['alpha']);
    assert.equal(listProjects(here.soul)[0].name, 'web');
  });

  it('follows a repository that moves, and frees its old path', async () => {
    const web = repository('web');
    await store(web);
    fs.renameSync(web, `${web}-renamed`);
    assert.deepEqual(await seenIn(repository('web')), []);
    assert.deepEqual(await seenIn(`${web}-renamed`), ['alpha']);
  });

  it('follows a folder without git that moves, and frees its old path', async function () {
    const notes = here.box.mkdir('notes');
    if (fs.statSync(notes).birthtimeMs === 0) this.skip();
    await store(notes);
    fs.renameSync(notes, `${notes}-renamed`);
    assert.deepEqual(await seenIn(here.box.mkdir('notes-renamed', 'inner')), ['alpha']);
    assert.deepEqual(await seenIn(here.box.mkdir('notes')), []);
  });

  it('stays when the git directory is made anew', async () => {
    const web = repository('web');
    await store(web);
    fs.rmSync(path.join(web, '.git'), { recursive: true });
    assert.deepEqual(await seenIn(web), ['alpha']);
    assert.deepEqual(await seenIn(repository('web')), ['alpha']);
  });

  const TEMPLATE = 'git@example.com:north/template';
  const setOrigin = (folder: string, name: string) =>
    git(folder, 'remote', 'set-url', 'origin', `git@example.com:north/${name}`);
  const port = (number: number) => `The API listens on port ${number}`;
  const twoClones = async () => {
    const [shop, blog] = [repository('shop', TEMPLATE), repository('blog', TEMPLATE)];
    await store(shop, port(4100));
    await store(blog, port(9000));
    return [shop, blog];
  };

  it('stays when a lone clone changes its remote, and a new clone of the old remote is empty', async () => {
    const shop = repository('shop', TEMPLATE);
    await store(shop);
    setOrigin(shop, 'shop');
    const blog = repository('blog', TEMPLATE);
    assert.deepEqual(await seenIn(blog), []);
    await store(blog, 'bravo');
    assert.deepEqual([await seenIn(shop), await seenIn(repository('again', TEMPLATE))], [['alpha'], ['bravo']]);
    fs.rmSync(shop, { recursive: true });
    assert.deepEqual(await seenIn(repository('shop-anew', 'git@example.com:north/shop')), ['alpha']);
  });

  for (const changed of [[0], [1], [0, 1]]) {
    for (const first of [0, 1]) {
      it(`parts two clones once the origin of ${changed.join(' and ')} changes, with ${first} the first to look`, async () => {
        const clones = await twoClones();
        for (const i of changed) setOrigin(clones[i], path.basename(clones[i]));
        assert.deepEqual(await seenIn(clones[first]), [port([4100, 9000][first])]);
        assert.deepEqual([await seenIn(clones[0]), await seenIn(clones[1])], [[port(4100)], [port(9000)]]);
        const origin = git(clones[1], 'remote', 'get-url', 'origin').trim();
        assert.deepEqual(await seenIn(repository('fresh', origin)), [port(9000)]);
      });
    }
  }

  it('parts a copied repository from its original once their origins differ', async () => {
    const shop = repository('shop', TEMPLATE);
    await store(shop);
    fs.cpSync(shop, `${shop}-copy`, { recursive: true });
    setOrigin(`${shop}-copy`, 'copy');
    await store(`${shop}-copy`, 'bravo');
    assert.deepEqual([await seenIn(shop), await seenIn(`${shop}-copy`)], [['alpha'], ['bravo']]);
  });

  it('is split once when six processes meet the new origins at once', async () => {
    const clones = await twoClones();
    setOrigin(clones[1], 'blog');
    const words = ['alpha', 'bravo', 'charlie', 'delta', 'echo', 'foxtrot'];
    const runs = await Promise.all(words.map((word, i) => here.box.start(['observe', word], { cwd: clones[i % 2] })));
    for (const { status, stderr } of runs) assert.ok(status === 0 && !/wait/.test(stderr), stderr);
    assert.deepEqual(await seenIn(clones[0]), [port(4100), 'alpha', 'charlie', 'echo']);
    assert.deepEqual(await seenIn(clones[1]), [port(9000), 'bravo', 'delta', 'foxtrot']);
    assert.equal(listProjects(here.soul).length, 2);
  });

  it('stays one for folders that were linked, whatever their origins', async () => {
    await store(repository('web', 'git@example.com:north/web'));
    const api = repository('api', 'git@example.com:north/api');
    here.box.json(['projects', '--link', 'web'], { cwd: api });
    await store(api, 'bravo');
    setOrigin(api, 'renamed');
    assert.deepEqual(await seenIn(api), ['alpha', 'bravo']);
  });

  for (const leaver of [0, 1]) {
    it(`is split on request in clone ${leaver}: each side has its own facts, history and undo`, async () => {
      const [shop, blog] = await twoClones();
      const run = (cwd: string, ...args: string[]) => here.box.json(args, { cwd });
      for (const folder of [shop, blog]) await store(folder, 'both');
      forget(await here.box.open({ folder: blog }), { ids: [(await store(shop, 'alpha')).id] });
      const { id } = await store(blog, 'kestrel');
      await store(blog, 'bravo');

      const { memories, remaining } = run([shop, blog][leaver], 'projects', '--split');
      assert.deepEqual([memories, remaining], leaver ? [4, 3] : [3, 4]);
      assert.deepEqual(
        listProjects(here.soul).map(({ name, root }) => [name, root]),
        [
          ['blog', blog],
          ['shop', shop],
        ],
      );
      const souls = [await here.box.open({ folder: shop }), await here.box.open({ folder: blog })];
      assert.deepEqual(active(souls[0], { all: true }), [port(4100), 'alpha', 'both']);
      assert.deepEqual(active(souls[1]), [port(9000), 'both', 'bravo', 'kestrel']);
      for (const soul of souls) {
        assert.doesNotMatch(JSON.stringify(recentChanges(soul)), soul === souls[0] ? /9000|bravo/ : /4100|alpha/);
        for (const memory of listMemories(soul, { all: true })) assert.equal(historyOf(soul, memory)[0].before, null);
        undo(soul);
      }
      assert.deepEqual(
        souls.map((soul) => active(soul)),
        [
          [port(4100), 'both'],
          [port(9000), 'both', 'kestrel'],
        ],
      );
      purge(souls[1], { id });
      for (const [file, bytes] of here.box.files(here.box.home)) assert.ok(!bytes.includes('kestrel'), file);
      assert.match(here.box.run(['projects', '--split'], { cwd: blog }).stderr, /nothing to split/);
    });
  }

  it('can be joined again after a split, by an export, a link and an import', async () => {
    const [shop, blog] = [repository('shop', TEMPLATE), repository('blog', TEMPLATE)];
    await store(shop);
    await store(blog, 'bravo');
    const { id } = splitProject(await here.box.open({ folder: blog }));
    here.box.json(['export', '-o', 'shop.jsonl'], { cwd: shop });
    linkProject(await here.box.open({ folder: shop }), { project: id });
    here.box.json(['import', 'shop.jsonl'], { cwd: shop });
    assert.deepEqual(await seenIn(blog), ['alpha', 'bravo']);
  });

  it('brings back no value that its own side has since replaced, and gives both what it cannot place', async () => {
    const [shop, blog] = await twoClones();
    await store(shop, port(4200));
    const { changeId } = await store(shop, 'older');
    const soul = await here.box.open({ folder: blog });
    soul.write('project', (tx) => tx.put('changes', { ...getRow(tx.db, 'changes', [changeId]), checkout: null }));
    splitProject(soul);
    assert.deepEqual(
      [await seenIn(shop), await seenIn(blog)],
      [
        [port(4200), 'older'],
        [port(9000), 'older'],
      ],
    );
  });

  it('is a folder of its own without git, if that is opened or has a manifest', async () => {
    await store(here.box.mkdir('code'));
    const opened = here.box.mkdir('code', 'x');
    assert.deepEqual(active(await here.box.open({ folder: opened, isOpened: true })), []);
    await store(here.box.mkdir('code', 'x', 'src'), 'bravo');
    fs.writeFileSync(path.join(here.box.mkdir('code', 'y'), 'Cargo.toml'), '');
    await store(here.box.mkdir('code', 'y', 'src'), 'charlie');
    const seen = await Promise.all(['x', 'y', 'plain'].map((name) => seenIn(here.box.mkdir('code', name))));
    assert.deepEqual(seen, [['bravo'], ['charlie'], ['alpha']]);
  });

  it('can be split off the folder above, with a copy of what they shared', async () => {
    const [code, inner] = [here.box.mkdir('code'), here.box.mkdir('code', 'inner')];
    await store(code);
    here.box.json(['projects', '--split'], { cwd: inner });
    await store(inner, 'bravo');
    assert.deepEqual([await seenIn(code), await seenIn(inner)], [['alpha'], ['alpha', 'bravo']]);
  });

  it('is the same in a fresh clone, over ssh or https, and keeps no credentials', async () => {
    await store(repository('first', 'https://me:hunter2secret@example.com/North/web.git'));
    assert.deepEqual(await seenIn(repository('second', 'git@example.com:north/web')), ['alpha']);
    assert.deepEqual(await seenIn(repository('third', 'git@example.com:south/web')), []);
    for (const [file, bytes] of here.box.files(here.box.home)) assert.ok(!bytes.includes('hunter2'), file);
  });

  it('differs between folders of one name', async () => {
    await store(repository('north/web'));
    assert.deepEqual(await seenIn(repository('south/web')), []);
  });

  it('is the nearest registered folder without git, also after git init and a remote', async () => {
    await store(repository('theirs', 'git@example.com:north/notes'), 'bravo');
    const notes = here.box.mkdir('notes');
    await store(notes);
    assert.deepEqual(await seenIn(here.box.mkdir('notes', 'inner')), ['alpha']);
    repository('notes', 'git@example.com:north/notes');
    assert.deepEqual(await seenIn(notes), ['alpha']);
  });

  it('is the same through a symbolic link', async () => {
    await store(here.box.folder);
    fs.symlinkSync(here.box.folder, path.join(here.box.root, 'link'), 'junction');
    assert.deepEqual(await seenIn(path.join(here.box.root, 'link')), ['alpha']);
  });

  it('is never the user’s home, for a folder inside it', () => {
    const user = repository('user');
    const env = { HOME: user, USERPROFILE: user };
    here.box.json(['observe', 'alpha'], { cwd: user, env });
    assert.deepEqual(here.box.json(['list'], { cwd: here.box.mkdir('user', 'scratch'), env }), []);
  });

  it('is not made by reading, by a refused write or by a general one', async () => {
    const web = repository('web');
    const before = here.box.files();
    const soul = await here.box.open({ folder: web });
    assert.deepEqual([active(soul), doctor(soul).database], [[], null]);
    assert.throws(() => observe(soul, { content: 'alpha', replaces: 'abcd' }));
    observe(soul, { content: 'alpha' }, { dryRun: true });
    assert.deepEqual(here.box.files(), before);
    assert.ok(!fs.existsSync(here.box.home));
    await store(web, 'alpha', 'general');
    assert.deepEqual(listProjects(soul), []);
  });

  it('can be linked to another, and back', async () => {
    await store(repository('web'));
    await store(here.box.folder, 'bravo');
    const { previous } = linkProject(here.soul, { project: 'web' });
    assert.deepEqual(active(here.soul), ['alpha']);
    linkProject(here.soul, { project: previous.slice(0, 6) });
    assert.deepEqual(active(here.soul), ['bravo']);
    assert.throws(() => linkProject(here.soul, { project: 'nowhere' }), { code: 'not-found' });
  });

  it('is found again after its id file is damaged', async () => {
    const web = repository('web');
    await store(web);
    fs.writeFileSync(path.join(web, '.git', 'soul-project'), '../../elsewhere');
    const soul = await here.box.open({ folder: web });
    assert.throws(() => active(soul), { code: 'damaged-store' });
    assert.ok(repair(soul).ok);
    assert.deepEqual(active(soul), ['alpha']);
  });

  it('keeps its database where the first window made it', async () => {
    const [first, second] = [here.box.mkdir('storage-1'), here.box.mkdir('storage-2')];
    observe(await here.box.open({ storage: first }), { content: 'alpha' });
    observe(await here.box.open({ storage: second }), { content: 'bravo' });
    assert.equal(doctor(here.soul).database, path.join(first, here.soul.project().id, 'soul.db'));
    assert.deepEqual([active(here.soul), fs.readdirSync(second)], [['alpha', 'bravo'], []]);
  });

  for (const kind of ['folder', 'repository', 'clones']) {
    it(`gives one CREATED when six processes observe one fact in a new ${kind}`, async () => {
      const only = kind === 'repository' ? repository('web') : here.box.folder;
      const folders = [0, 1, 2, 3, 4, 5].map((i) =>
        kind === 'clones' ? repository(`clone-${i}`, 'git@example.com:a/b') : only,
      );
      const runs = folders.map((cwd, i) => {
        const env = i % 3 > 0 ? { SOUL_WORKSPACE_STORAGE: here.box.mkdir(`storage-${i % 3}`) } : {};
        return here.box.start(['observe', 'We deploy on Fridays'], { cwd, env });
      });
      const results = await Promise.all(runs);
      assert.deepEqual(
        results.map(({ stderr }) => stderr),
        Array(6).fill(''),
      );
      assert.deepEqual(results.map(({ stdout }) => stdout.split(' ')[0]).sort(), [
        'CREATED',
        ...Array(5).fill('SKIPPED'),
      ]);
      assert.deepEqual(
        here.box.json(['list', folders[0]]).map(({ seenCount }) => seenCount),
        [6],
      );
      assert.equal([...here.box.files().keys()].filter((file) => file.endsWith('soul.db')).length, 1);
    });
  }
});

describe('a remote’s spelling', () => {
  for (const url of [
    'https://example.com/north/web.git',
    'https://token@example.com:8443/north/web/',
    'ssh://git@example.com:22/north/web.git',
    'git@Example.com:North/web.git',
    'https://me:p@ss@example.com/north/web?access_token=x',
  ]) {
    it(`${url} is example.com/north/web`, () => assert.equal(normalizeRemote(url, '/'), 'example.com/north/web'));
  }
});
