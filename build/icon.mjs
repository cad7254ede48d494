import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.mjs';

/**
 * Windows and installers need the icon as a bitmap.
 * @param {string} out
 */
export async function writeIcon(out) {
  await initWasm(readFileSync(join(root, 'node_modules/@resvg/resvg-wasm/index_bg.wasm')));
  const drawing = new Resvg(readFileSync(join(root, 'build/icon.svg'), 'utf8'));
  writeFileSync(join(out, 'icon.png'), drawing.render().asPng());
}
