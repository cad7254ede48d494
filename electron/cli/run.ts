import { type Block, noticeBlocks } from '../../core/blocks/block';
import { InputError } from '../../core/notice/notice';
import { isOpen } from '../../core/project/data/doubts';
import type { Project } from '../../core/project/project';
import { defaultTables, tableBlocks } from '../../core/report/tables';
import { stackedTables } from '../../core/report/writers/sheet';
import { blocksToText } from '../../core/report/writers/text';
import { checkIsNotData, isSameFile, stampOf } from '../engine/file-identity';
import { problemOf } from '../engine/outcome';
import { installPool } from '../engine/pool';
import { isProjectPath } from '../engine/project-path';
import type { ExportOptions } from '../export/export-report';
import { configured } from './configure';
import { loadProject } from './load';
import { askedTables, readArguments, USAGE } from './options';
import { questionTables } from './questions';
import { version } from '../../package.json';

const JSON_ROWS_IN_A_PIECE = 5_000;

/** In pieces, since a table with a line for each of millions of rows is longer than a string can be. NaN and infinities become null. */
function* toJson(
  ids: readonly string[],
  blocks: readonly Block[],
  timings: Record<string, number>,
): Generator<string> {
  yield '{"tables":{';
  for (const [k, id] of ids.entries()) {
    const rows = blocks.flatMap((block) => (block.type === 'table' && block.id === id ? block.rows : []));
    yield `${k ? ',' : ''}${JSON.stringify(id)}:[`;
    for (let from = 0; from < rows.length; from += JSON_ROWS_IN_A_PIECE)
      yield (from ? ',' : '') + JSON.stringify(rows.slice(from, from + JSON_ROWS_IN_A_PIECE)).slice(1, -1);
    yield ']';
  }
  const notices = blocks.flatMap((block) =>
    block.type === 'notice' ? [{ model: block.model, code: block.code, message: block.message }] : [],
  );
  yield `},${JSON.stringify({ notices, timings_ms: timings }).slice(1)}`;
}

/** Of the files that are read, only a project may be written, and only as a project. */
function checkOutputs(outputs: readonly string[], inputs: readonly (string | undefined)[]): void {
  const destroys = (path: string, input: string): boolean =>
    isSameFile(path, input) && !(isProjectPath(path) && isProjectPath(input));
  if (outputs.some((path) => inputs.some((input) => input && destroys(path, input))))
    throw new InputError(
      '--out names a file that is being read, and would overwrite it. Choose another name.',
    );
}

/** A project is replaced only if it is the one being read, or holds no work of its own. */
async function checkHoldsNoWork(path: string, input: string): Promise<void> {
  if (!isProjectPath(path) || !stampOf(path)?.size || isSameFile(path, input)) return;
  if (await (await import('../engine/project-file')).isDerivedProject(path)) return;
  throw new InputError(
    `${path} may hold work of its own, which --out would overwrite. Choose another name, or delete it first.`,
  );
}

async function write(
  project: Project,
  path: string,
  options: ExportOptions & { isDerived: boolean },
): Promise<string[]> {
  if (!isProjectPath(path))
    return (await import('../export/export-report')).exportReport(project, path, options);
  await (await import('../engine/project-file')).writeProjectFile(path, project, options);
  return [path];
}

interface Output {
  results: string | Iterable<string>;
  /** How the files were read, for standard error. */
  reading?: string;
}

async function run(args: string[], chromium: ExportOptions): Promise<Output> {
  const { words, options } = readArguments(args);
  if (options.version) return { results: version };
  if (options.help || words[0] === 'help') return { results: USAGE };
  if (words[0] !== 'run' || words.length < 2) throw new InputError(USAGE);
  if (words.length > 2)
    throw new InputError(
      `“${words[2]}” was not expected. Put quotes around a formula or a path that has spaces.`,
    );
  const outputs = options.out ?? [];
  checkOutputs(outputs, [words[1], options['new-data']]);
  for (const path of outputs) await checkHoldsNoWork(path, words[1]);
  installPool(new URL('./pool-worker.js', import.meta.url));

  const started = performance.now();
  const loaded = await loadProject(words[1], options);
  const read = performance.now();
  for (const path of outputs) checkIsNotData(path, [loaded.project.data.source?.path]);
  const project = configured(loaded.project, options);
  const ids = askedTables(options) ?? [...defaultTables(project), ...questionTables(options)];
  const tables = tableBlocks(project, ids, options);
  const blocks = [...noticeBlocks(loaded.notices), ...tables];
  const timings = { read: read - started, compute: performance.now() - read };

  const written: string[] = [];
  for (const path of outputs)
    written.push(
      ...(await write(project, path, {
        ...chromium,
        isDerived: !isProjectPath(words[1]),
        tables: options.tables ? stackedTables(blocks) : undefined,
      })),
    );
  if (options.json) return { results: toJson(ids, blocks, timings) };
  const reading = blocksToText(noticeBlocks(loaded.notices)).trimEnd();
  // A terminal shows both streams. Results that go elsewhere take the open doubts with them.
  const shown = [...noticeBlocks(process.stdout.isTTY ? [] : loaded.notices.filter(isOpen)), ...tables];
  const text = blocksToText(written.length ? shown.filter(({ type }) => type === 'notice') : shown).trimEnd();
  return { reading, results: [text, ...written.map((path) => `Wrote ${path}`)].filter(Boolean).join('\n') };
}

async function print(stream: NodeJS.WriteStream, text: string | Iterable<string>): Promise<void> {
  // A reader that stops early, such as `head`, is no fault.
  stream.on('error', () => undefined);
  const put = (piece: string): Promise<unknown> => new Promise((done) => stream.write(piece, done));
  for (const piece of typeof text === 'string' ? [text] : text) if (await put(piece)) return;
  await put('\n');
}

/** Carries out `fitbench ARGS`, and returns the exit code: 2 for bad input. */
export async function runCommandLine(
  args: string[],
  options: Pick<ExportOptions, 'toPdf' | 'toPng'> = {},
): Promise<number> {
  try {
    const { results, reading } = await run(args[0] === '--' ? args.slice(1) : args, options);
    if (reading) await print(process.stderr, reading);
    await print(process.stdout, results);
    return 0;
  } catch (error) {
    await print(process.stderr, problemOf(error).message);
    return 2;
  }
}
