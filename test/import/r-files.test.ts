import { buffer } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { inflate } from '../../electron/engine/inflate';
import { checkCuts, checkMutations } from './mutations';
import { expectAsInR, fileBytes, openFile } from './r-answers';
import { codes, contents, importBytes } from './support';

const messages = ({ notices }): string => notices.map(({ message }) => message).join('\n');

function integers(...values: number[]): Buffer {
  const bytes = Buffer.alloc(4 * values.length);
  values.forEach((value, i) => bytes.writeInt32BE(value, 4 * i));
  return bytes;
}

/** The header of version 2 takes 14 bytes. */
const plain = fileBytes('plain-2.rds');
const [header, frame] = [plain.subarray(0, 14), plain.subarray(14)];

test.each([
  'gzip.rds',
  'plain-2.rds',
  'native.rds',
  'bzip2.rda',
  'xz.RData',
  'streams-gzfile.rds',
  'streams-bzfile.rds',
  'streams-xzfile.rds',
])('reads every kind of column in %s as R does', async (name) => expectAsInR(await openFile(name), 'kinds'));

test('says in which zone and unit times were read', async () => {
  const said = messages(await openFile('gzip.rds'));
  expect(said).toContain('new_york holds times as the clocks showed them in America/New_York.');
  expect(said).toContain('wait holds durations, which were read as hours.');
});

test('expands sequences, deferred texts and wrapped vectors', async () =>
  expectAsInR(await openFile('compact.rds'), 'compact'));

test('keeps row names, spreads matrices and inner data frames, and names what it leaves out', async () => {
  const read = await openFile('nested.rds');
  expectAsInR(read, 'nested');
  expect(messages(read)).toContain('left out: items and wave.');
  expect(codes(read)).toContain('infinite-values');
  expectAsInR(await openFile('matrix.rds'), 'matrix');
});

test('leaves out row numbers that have become text, but keeps years', async () => {
  expect(Object.keys(contents((await openFile('appended.rds')).table))).toEqual(['speed', 'dist']);
  expect(Object.keys(contents((await openFile('years.rds')).table))).toEqual(['row_name', 'x']);
});

test('opens a workspace at its first data frame, past code, environments and models, and offers the others', async () => {
  const read = await openFile('workspace.RData');
  expectAsInR(read, 'first');
  expect(read.sheets).toEqual(['first', 'second', 'parts$train']);
  expectAsInR(await openFile('workspace.RData', { sheet: 'second' }), 'second');
  expect(contents((await openFile('workspace.RData', { sheet: 'parts$train' })).table)).toEqual({
    k: [1, 2],
  });
});

test('reads unmarked text in the encoding of the session that saved it', async () => {
  const bytes = fileBytes('compact.rds').toString('latin1');
  const cyrillic = bytes
    .replace('\x05UTF-8', '\x06CP1251')
    .replace('\0\x04\0\x09\0\0\0\x02up', '\0\0\0\x09\0\0\0\x02\xE4\xE0');
  expect((await importBytes(Buffer.from(cyrillic, 'latin1'), 'a.rds')).table.columns[0].name).toBe('да');
});

test('passes lists nested a million deep', async () => {
  const deep = Buffer.alloc(8_000_000, integers(19, 1));
  expectAsInR(
    await importBytes(Buffer.concat([header, integers(19, 2), deep, integers(254), frame]), 'a.rds'),
    'kinds',
  );
});

test('names what it cannot read', async () => {
  await expect(openFile('function.rds')).rejects.toThrow('function.rds holds no data frame');
  await expect(openFile('ascii.rds')).rejects.toThrow(/^ascii.rds is in R’s text format/);
  await expect(importBytes(gzipSync(Buffer.alloc(5e6)), 'a.rds')).rejects.toThrow(
    /^a.rds.*does not begin as/,
  );
});

test('the engine’s zlib passes from stream to stream, and fails on a cut or a change', async () => {
  const unpack = (packed: Uint8Array) => buffer(inflate(packed, 'gzip'));
  const packed = fileBytes('streams-gzfile.rds');
  expect(await unpack(packed)).toEqual(gunzipSync(fileBytes('gzip.rds')));
  await expect(unpack(packed.subarray(0, -3))).rejects.toThrow('unexpected end');
  packed[packed.length - 6] ^= 1;
  await expect(unpack(packed)).rejects.toThrow('incorrect data check');
});

test('checks sizes before it allocates', async () => {
  await expect(importBytes(Buffer.concat([header, integers(14, -1, 9, 0)]), 'a.rds')).rejects.toThrow(
    'ends too soon',
  );
  const bytes = fileBytes('compact.rds');
  bytes.writeDoubleBE(2e9, bytes.indexOf(Buffer.from('40140000000000004008', 'hex')));
  await expect(importBytes(bytes, 'a.rds')).rejects.toThrow(/^a.rds.*columns differ in length/);
  bytes.writeInt32BE(-2e9, bytes.lastIndexOf(integers(-5)));
  await expect(importBytes(bytes, 'a.rds')).rejects.toThrow('limit of 20,000,000 rows');
});

test.each(['gzip.rds', 'bzip2.rda', 'xz.RData', 'streams-xzfile.rds', 'streams-bzfile.rds'])(
  'refuses %s once it is cut or changed',
  async (name) => {
    await checkCuts(fileBytes(name), name, { runs: 8 });
    await checkMutations(fileBytes(name), name, { runs: 15 });
    const changed = fileBytes(name);
    changed[400] ^= 1;
    await expect(importBytes(changed, name)).rejects.toThrow(`${name} is damaged`);
    expectAsInR(await openFile(name), 'kinds');
  },
);

test.each(['plain-2.rds', 'compact.rds', 'nested.rds', 'workspace.RData'])(
  'survives cuts and changes inside %s',
  async (name) => {
    const packed = fileBytes(name);
    const bytes = packed[0] === 0x1f ? gunzipSync(packed) : packed;
    await checkCuts(bytes, name, { runs: 30 });
    await checkMutations(bytes, name, { runs: 100 });
  },
);
