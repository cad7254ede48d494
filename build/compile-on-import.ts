import { readFileSync } from 'node:fs';
import type { Plugin } from 'vite';

async function compileGrammar(path: string): Promise<string> {
  const { default: peggy } = await import('peggy');
  return peggy.generate(readFileSync(path, 'utf8'), {
    output: 'source',
    format: 'es',
    allowedStartRules: ['Formula', 'Arithmetic'],
  });
}

async function compileKernels(path: string): Promise<string> {
  const { default: asc } = await import('assemblyscript/asc');
  const { error, stderr, binary } = await asc.compileString(readFileSync(path, 'utf8'), {
    optimizeLevel: 3,
    runtime: 'stub',
    noAssert: true,
    enable: ['simd'],
  });
  if (error || !binary) throw new Error(`${path} does not compile:\n${stderr.toString()}`);
  return `export default new Uint8Array([${binary.join()}]);`;
}

/** Turns `*.peggy` into a parser and `*.as.ts?bytes` into WebAssembly bytes, for builds and tests alike. */
export function compileOnImport(): Plugin {
  return {
    name: 'compile-on-import',
    enforce: 'pre',
    load(id) {
      if (id.endsWith('.peggy')) return compileGrammar(id);
      if (id.endsWith('.as.ts?bytes')) return compileKernels(id.slice(0, -'?bytes'.length));
    },
  };
}
