import { createHash, randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../core/errors';
import type { Source } from './sources';

export interface DownloadOptions {
  /** Where downloads are kept, each named by its hash. */
  folder: string;
  env: NodeJS.ProcessEnv;
  report: (progress: string) => void;
}

const ATTEMPTS = 3;

/** The bytes of a source, checked against its hash: from the folder SOUL_MODELS, an earlier download, or the network. */
export async function obtain(source: Source, options: DownloadOptions): Promise<Buffer> {
  if (options.env.SOUL_MODELS) return readLocal(source, options.env.SOUL_MODELS);
  const kept = join(options.folder, source.sha256);
  const earlier = fs.existsSync(kept) ? fs.readFileSync(kept) : undefined;
  if (earlier && matches(source, earlier)) return earlier;

  const bytes = await downloadWithRetries(source, options);
  fs.mkdirSync(options.folder, { recursive: true });
  const temporary = `${kept}.${randomUUID()}.tmp`;
  fs.writeFileSync(temporary, bytes);
  fs.renameSync(temporary, kept);
  return bytes;
}

function matches(source: Source, bytes: Buffer): boolean {
  return createHash('sha256').update(bytes).digest('hex') === source.sha256;
}

function readLocal(source: Source, folder: string): Buffer {
  const file = join(folder, source.repository, source.path);
  const wanted = `${source.path} of ${source.repository} at revision ${source.revision}`;
  if (!fs.existsSync(file)) throw new Error(`SOUL_MODELS is set, but ${file} is missing. It must be ${wanted}.`);
  const bytes = fs.readFileSync(file);
  if (!matches(source, bytes)) throw new Error(`${file} has the wrong SHA-256. It must be ${wanted}.`);
  return bytes;
}

async function downloadWithRetries(source: Source, options: DownloadOptions): Promise<Buffer> {
  const hub = (options.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '');
  const url = `${hub}/${source.repository}/resolve/${source.revision}/${source.path}`;
  for (let attempt = 1; ; attempt++) {
    try {
      return await download(url, source, options);
    } catch (error) {
      if (attempt < ATTEMPTS) continue;
      const cause = messageOf((error as Error).cause ?? error);
      throw new Error(
        `Could not download ${url}: ${cause}. Set HTTPS_PROXY if you need a proxy, or SOUL_MODELS to a folder that ` +
          'holds the files (see docs/meaning.md).',
        { cause: error },
      );
    }
  }
}

async function download(url: string, source: Source, { env, report }: DownloadOptions): Promise<Buffer> {
  const { EnvHttpProxyAgent, fetch } = await import('undici');
  const dispatcher = new EnvHttpProxyAgent({
    httpProxy: env.http_proxy || env.HTTP_PROXY || env.npm_config_proxy,
    httpsProxy: env.https_proxy || env.HTTPS_PROXY || env.npm_config_https_proxy,
    noProxy: env.no_proxy || env.NO_PROXY || env.npm_config_noproxy,
  });
  try {
    const response = await fetch(url, { dispatcher });
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    const bytes = Buffer.alloc(source.bytes);
    let received = 0;
    let shown = -1;
    for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
      if (received + chunk.length > bytes.length) throw new Error('the file is longer than it should be');
      bytes.set(chunk, received);
      received += chunk.length;
      const tenths = Math.floor((10 * received) / bytes.length);
      if (tenths === shown) continue;
      shown = tenths;
      report(`Downloading ${source.repository} ${source.path} (${Math.ceil(source.bytes / 1e6)} MB): ${tenths * 10}%`);
    }
    if (!matches(source, bytes)) throw new Error('the file has the wrong SHA-256');
    return bytes;
  } finally {
    await dispatcher.destroy();
  }
}
