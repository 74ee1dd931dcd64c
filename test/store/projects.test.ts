import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { doctor } from '../../src/app/upkeep/doctor';
import { observe } from '../../src/app/observe/observe';
import { linkProject, listProjects } from '../../src/app/upkeep/projects';
import { repair } from '../../src/app/upkeep/repair';
import { normalizeRemote } from '../../src/store/projects/git';
import { active, useSandbox } from '../support/soul';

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

  it('stays when the git directory is made anew', async () => {
    const web = repository('web');
    await store(web);
    fs.rmSync(path.join(web, '.git'), { recursive: true });
    assert.deepEqual(await seenIn(web), ['alpha']);
    assert.deepEqual(await seenIn(repository('web')), ['alpha']);
  });

  it('stays when a clone that has written changes its remote', async () => {
    await store(repository('first', 'git@example.com:north/web'));
    const clone = repository('second', 'git@example.com:north/web');
    await store(clone, 'bravo');
    git(clone, 'remote', 'set-url', 'origin', 'git@example.com:north/renamed');
    assert.deepEqual(await seenIn(clone), ['alpha', 'bravo']);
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
