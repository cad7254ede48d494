import greek from '@fontsource-variable/inter/files/inter-greek-wght-normal.woff2?inline';
import cyrillic from '@fontsource-variable/inter/files/inter-cyrillic-wght-normal.woff2?inline';
import extra from '@fontsource-variable/inter/files/inter-extra-wght-normal.woff2?inline';
import latinExtended from '@fontsource-variable/inter/files/inter-latin-ext-wght-normal.woff2?inline';
import latin from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?inline';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import program from '@resvg/resvg-wasm/index_bg.wasm?url&inline';
import { readFile } from 'node:fs/promises';
import type { Picture } from '../../renderer/charts/draw';
import { needsSystemFonts, withSystemFonts } from './system-fonts';

/** About 300 dots to the inch. */
const PRINT_ZOOM = 3;

const bytesOf = (dataUrl: string): Uint8Array<ArrayBuffer> => Buffer.from(dataUrl.split(',')[1], 'base64');
const bundledFonts = [latin, latinExtended, greek, cyrillic, extra].map(bytesOf);
const ready = initWasm(bytesOf(program));

export type ToPng = (picture: Picture, zoom: number) => Promise<Uint8Array>;

/** Drawn without a window, so that the plain command line can put charts in Word files. Other scripts are left to `byChromium`, if given. */
export async function pictureToPng(
  picture: Picture,
  byChromium?: ToPng,
  zoom = PRINT_ZOOM,
): Promise<Uint8Array> {
  if (byChromium && needsSystemFonts(picture.svg)) return byChromium(picture, zoom);
  await ready;
  const { svg, files } = await withSystemFonts(picture.svg);
  const fontBuffers = [...bundledFonts, ...(await Promise.all(files.map((file) => readFile(file))))];
  const drawing = new Resvg(svg, { fitTo: { mode: 'zoom', value: zoom }, font: { fontBuffers } });
  const image = drawing.render();
  const png = image.asPng();
  image.free();
  drawing.free();
  return png;
}
