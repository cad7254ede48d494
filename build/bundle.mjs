import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { compileOnImport } from './compile-on-import.mjs';
import { writeIcon } from './icon.mjs';
import { noteBundledPackages, writeNotices } from './notices.mjs';
import { root } from './shell.mjs';

const out = join(root, 'out');

const NODE_ENTRIES = {
  main: 'electron/main.ts',
  cli: 'electron/cli/cli.ts',
  'engine-worker': 'electron/engine/engine-worker.ts',
  'pool-worker': 'electron/engine/pool-worker.ts',
};

/**
 * Libraries are bundled in, so that `out/` runs without node_modules.
 * @param {Record<string, string>} input
 * @param {import('vite').Rolldown.OutputOptions} output
 */
function buildForNode(input, output) {
  return build({
    root,
    configFile: false,
    logLevel: 'warn',
    plugins: [compileOnImport(), noteBundledPackages()],
    ssr: { noExternal: true, external: ['electron'] },
    build: {
      ssr: true,
      target: 'node20',
      outDir: out,
      emptyOutDir: false,
      // V8 folds a constant into the loops that use it, but reads a `var` each time.
      rolldownOptions: {
        input,
        output: { ...output, topLevelVar: false },
        optimization: { inlineConst: { mode: 'all' } },
      },
    },
  });
}

async function bundleNode() {
  for (const entry of existsSync(out) ? readdirSync(out) : [])
    if (entry !== 'renderer') rmSync(join(out, entry), { recursive: true });
  // Chunks stay beside the entries, as workers are found relative to whichever chunk starts them.
  await buildForNode(NODE_ENTRIES, { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' });
  // A sandboxed preload script cannot be a module.
  await buildForNode({ preload: 'electron/preload.ts' }, { format: 'cjs', entryFileNames: '[name].cjs' });
  await writeIcon(out);
}

async function bundlePages() {
  const { svelte } = await import('@sveltejs/vite-plugin-svelte');
  const folder = join(root, 'renderer');
  const pages = readdirSync(folder).filter((name) => name.endsWith('.html'));
  await build({
    root: folder,
    configFile: false,
    logLevel: 'warn',
    plugins: [compileOnImport(), noteBundledPackages(), svelte({ configFile: false })],
    build: {
      target: 'chrome146',
      outDir: join(out, 'renderer'),
      emptyOutDir: true,
      reportCompressedSize: false,
      chunkSizeWarningLimit: 2000,
      modulePreload: { polyfill: false },
      rolldownOptions: { input: pages.map((name) => join(folder, name)), checks: { pluginTimings: false } },
    },
  });
}

/** @param {{ node: boolean, pages: boolean }} parts */
export async function bundle({ node, pages }) {
  if (node) await bundleNode();
  if (pages) await bundlePages();
  if (node && pages) writeNotices(out);
}
