import greek from '@fontsource-variable/inter/files/inter-greek-wght-normal.woff2?inline';
import cyrillic from '@fontsource-variable/inter/files/inter-cyrillic-wght-normal.woff2?inline';
import extra from '@fontsource-variable/inter/files/inter-extra-wght-normal.woff2?inline';
import latinExtended from '@fontsource-variable/inter/files/inter-latin-ext-wght-normal.woff2?inline';
import latin from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?inline';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import program from '@resvg/resvg-wasm/index_bg.wasm?url&inline';
import type { Picture } from '../../renderer/charts/draw';

/** About 300 dots to the inch. */
const PRINT_ZOOM = 3;

const bytesOf = (dataUrl: string): Uint8Array<ArrayBuffer> => Buffer.from(dataUrl.split(',')[1], 'base64');
const fontBuffers = [latin, latinExtended, greek, cyrillic, extra].map(bytesOf);
const ready = initWasm(bytesOf(program));

/** Drawn without a window, so that the plain command line can put charts in Word files. */
export async function pictureToPng({ svg }: Picture, zoom = PRINT_ZOOM): Promise<Uint8Array> {
  await ready;
  const drawing = new Resvg(svg, { fitTo: { mode: 'zoom', value: zoom }, font: { fontBuffers } });
  const image = drawing.render();
  const png = image.asPng();
  image.free();
  drawing.free();
  return png;
}
