import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { walkProject } from '../../src/repository/walk';

describe('the walk of a project', () => {
  it('honours every .gitignore but for the files asked for, and follows no link', () => {
    const root = mkdtempSync(path.join(tmpdir(), 'soul-walk-'));
    const files = {
      '.gitignore': 'gen/\n*.local.md\n',
      'CLAUDE.local.md': '',
      'gen/a.ts': '',
      'node_modules/x/a.ts': '',
      'build/.gitignore': '*.log\n!keep.log\n',
      'build/a.log': '',
      'build/keep.log': '',
      '.cline/rules/a.md': '',
    };
    try {
      for (const [file, text] of Object.entries(files)) {
        mkdirSync(path.dirname(path.join(root, file)), { recursive: true });
        writeFileSync(path.join(root, file), text);
      }
      symlinkSync(path.join(root, 'build'), path.join(root, 'link'), 'junction');
      assert.deepEqual(walkProject(root).files, [
        '.gitignore',
        'link',
        'build/.gitignore',
        'build/keep.log',
        '.cline/rules/a.md',
      ]);
      assert.ok(walkProject(root, ['**/CLAUDE.local.md']).files.includes('CLAUDE.local.md'));
    } finally {
      rmSync(root, { recursive: true });
    }
  });
});
