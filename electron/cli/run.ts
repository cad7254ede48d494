import { resolve } from 'node:path';
import { InputError } from '../../core/notice/notice';
import type { Project } from '../../core/project/project';
import { type Block, type Cell, noticeBlocks } from '../../core/report/block';
import { defaultTables, tableBlocks } from '../../core/report/tables';
import { stackedTables } from '../../core/report/writers/sheet';
import { blocksToText } from '../../core/report/writers/text';
import { version } from '../../package.json';
import { problemOf } from '../engine/outcome';
import { installPool } from '../engine/pool';
import { isProjectPath } from '../engine/project-path';
import type { ExportOptions } from '../export/export-report';
import { readArguments, USAGE } from './options';
import { configured, loadProject } from './project';

/** NaN and infinities become null. */
function toJson(ids: readonly string[], blocks: readonly Block[], timings: Record<string, number>): string {
  const rowsOf = (id: string): Record<string, Cell>[] =>
    blocks.flatMap((block) => (block.type === 'table' && block.id === id ? block.rows : []));
  return JSON.stringify({
    tables: Object.fromEntries(ids.map((id) => [id, rowsOf(id)])),
    notices: blocks.flatMap((block) =>
      block.type === 'notice' ? [{ code: block.code, message: block.message }] : [],
    ),
    timings_ms: timings,
  });
}

async function write(project: Project, path: string, options: ExportOptions): Promise<string[]> {
  if (!isProjectPath(path))
    return (await import('../export/export-report')).exportReport(project, path, options);
  await (await import('../engine/project-file')).writeProjectFile(path, project);
  return [path];
}

async function run(args: string[], { toPdf }: ExportOptions): Promise<string> {
  const { words, options } = readArguments(args);
  if (options.version) return version;
  if (options.help || words[0] === 'help') return USAGE;
  if (words[0] !== 'run' || words.length < 2) throw new InputError(USAGE);
  if (words.length > 2)
    throw new InputError(
      `“${words[2]}” was not expected. Put quotes around a formula or a path that has spaces.`,
    );
  const outputs = options.out ?? [];
  if (
    outputs.some(
      (path) =>
        !isProjectPath(path) &&
        [words[1], options['new-data']].some((input) => input && resolve(input) === resolve(path)),
    )
  )
    throw new InputError(
      '--out names a file that is being read, and would overwrite it. Choose another name.',
    );
  installPool(new URL('./pool-worker.js', import.meta.url));

  const started = performance.now();
  const loaded = await loadProject(words[1], options);
  const read = performance.now();
  const project = configured(loaded.project, options);
  const ids = options.tables
    ? [...new Set(options.tables.split(',').map((id) => id.trim()))]
    : defaultTables(project);
  const blocks = [...noticeBlocks(loaded.notices), ...tableBlocks(project, ids, options)];
  const timings = { read: read - started, compute: performance.now() - read };

  const written: string[] = [];
  for (const path of outputs)
    written.push(
      ...(await write(project, path, { toPdf, tables: options.tables ? stackedTables(blocks) : undefined })),
    );
  if (options.json) return toJson(ids, blocks, timings);
  if (!written.length) return blocksToText(blocks).trimEnd();
  return [
    blocksToText(blocks.filter(({ type }) => type === 'notice')).trimEnd(),
    ...written.map((path) => `Wrote ${path}`),
  ]
    .join('\n')
    .trimStart();
}

const print = (stream: NodeJS.WriteStream, text: string): Promise<void> =>
  new Promise((done) => stream.on('error', () => done()).write(`${text}\n`, () => done()));

/** Carries out `fitbench ARGS`, and returns the exit code: 2 for bad input. */
export async function runCommandLine(
  args: string[],
  options: Pick<ExportOptions, 'toPdf'> = {},
): Promise<number> {
  try {
    await print(process.stdout, await run(args, options));
    return 0;
  } catch (error) {
    await print(process.stderr, problemOf(error).message);
    return 2;
  }
}
