import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFile } from 'atomically';
import { root } from './shell.mjs';

/** @param {string} source */
async function compileGrammar(source) {
  const { default: peggy } = await import('peggy');
  return peggy.generate(source, {
    output: 'source',
    format: 'es',
    allowedStartRules: ['Formula', 'Arithmetic'],
  });
}

/** @param {string} source */
async function compileKernels(source) {
  const { default: asc } = await import('assemblyscript/asc');
  const settings = { optimizeLevel: 3, runtime: 'stub', noAssert: true, enable: ['simd'] };
  const { error, stderr, binary } = await asc.compileString(source, settings);
  if (error || !binary) throw new Error(`The kernels do not compile:\n${stderr}`);
  return `export default new Uint8Array([${binary.join()}]);`;
}

/**
 * The AssemblyScript compiler takes longer to start than the rest of a build, so its output is kept.
 * @param {(source: string) => Promise<string>} compile
 * @param {string} source
 */
async function cached(compile, source) {
  const key = createHash('sha256').update(source).update(String(compile)).digest('hex');
  const path = join(root, 'node_modules/.cache/fitbench', key);
  if (!existsSync(path)) await writeFile(path, await compile(source));
  return readFileSync(path, 'utf8');
}

/**
 * Turns `*.peggy` into a parser and `*.as.ts?bytes` into WebAssembly bytes, for builds and tests alike.
 * @returns {import('vite').Plugin}
 */
export function compileOnImport() {
  /** @param {string} id */
  const read = (id) => readFileSync(id.replace(/\?bytes$/, ''), 'utf8');
  return {
    name: 'compile-on-import',
    enforce: 'pre',
    load(id) {
      if (id.endsWith('.peggy')) return compileGrammar(read(id));
      if (id.endsWith('.as.ts?bytes')) return cached(compileKernels, read(id));
    },
  };
}
