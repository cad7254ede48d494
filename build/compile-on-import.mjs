import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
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

/**
 * A file of AssemblyScript and those that it imports from its own folder, by name. It comes first.
 * @param {string} path
 * @returns {Record<string, string>}
 */
function kernelSources(path) {
  const source = readFileSync(path, 'utf8');
  const imported = [...source.matchAll(/from '\.\/([\w-]+\.as)'/g)];
  const others = imported.map(([, name]) => kernelSources(join(dirname(path), `${name}.ts`)));
  return Object.assign({ [basename(path)]: source }, ...others);
}

/** @param {Record<string, string>} sources */
async function compileKernels(sources) {
  const { default: asc } = await import('assemblyscript/asc');
  const settings = ['--optimizeLevel', '3', '--runtime', 'stub', '--noAssert', '--enable', 'simd'];
  let bytes = '';
  const { error, stderr } = await asc.main([Object.keys(sources)[0], '--outFile', 'binary', ...settings], {
    readFile: (name) => sources[name] ?? null,
    writeFile: (_, binary) => void (bytes = String(binary)),
    listFiles: () => [],
  });
  if (error) throw new Error(`The kernels do not compile:\n${stderr}`);
  return `export default new Uint8Array([${bytes}]);`;
}

/**
 * The AssemblyScript compiler takes longer to start than the rest of a build, so its output is kept.
 * @param {Record<string, string>} sources
 */
async function cachedKernels(sources) {
  const key = createHash('sha256')
    .update(JSON.stringify(sources))
    .update(String(compileKernels))
    .digest('hex');
  const path = join(root, 'node_modules/.cache/fitbench', key);
  if (!existsSync(path)) await writeFile(path, await compileKernels(sources));
  return readFileSync(path, 'utf8');
}

/**
 * Turns `*.peggy` into a parser and `*.as.ts?bytes` into WebAssembly bytes, for builds and tests alike.
 * @returns {import('vite').Plugin}
 */
export function compileOnImport() {
  return {
    name: 'compile-on-import',
    enforce: 'pre',
    load(id) {
      if (id.endsWith('.peggy')) return compileGrammar(readFileSync(id, 'utf8'));
      if (id.endsWith('.as.ts?bytes')) return cachedKernels(kernelSources(id.replace(/\?bytes$/, '')));
    },
  };
}
