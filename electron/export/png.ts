import greek from '@fontsource-variable/inter/files/inter-greek-wght-normal.woff2?inline';
import cyrillic from '@fontsource-variable/inter/files/inter-cyrillic-wght-normal.woff2?inline';
import extra from '@fontsource-variable/inter/files/inter-extra-wght-normal.woff2?inline';
import latinExtended from '@fontsource-variable/inter/files/inter-latin-ext-wght-normal.woff2?inline';
import latin from '@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?inline';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import program from '@resvg/resvg-wasm/index_bg.wasm?url&inline';
import { readFile } from 'node:fs/promises';
import { crc32 } from 'node:zlib';
import type { Picture } from '../../renderer/charts/draw';
import { needsSystemFonts, withSystemFonts } from './system-fonts';

const DOTS_PER_INCH = 300;

const bytesOf = (dataUrl: string): Uint8Array<ArrayBuffer> => Buffer.from(dataUrl.split(',')[1], 'base64');
const bundledFonts = [latin, latinExtended, greek, cyrillic, extra].map(bytesOf);
const ready = initWasm(bytesOf(program));

export type ToPng = (picture: Picture, zoom: number) => Promise<Uint8Array>;

/** Drawn without a window, so that the plain command line can put charts in Word files. Other scripts are left to `byChromium`, if given. */
export async function pictureToPng(
  picture: Picture,
  byChromium: ToPng | undefined,
  zoom: number,
): Promise<Uint8Array> {
  if (byChromium && needsSystemFonts(picture.svg)) return byChromium(picture, zoom);
  await ready;
  const { svg, files } = await withSystemFonts(picture.svg);
  const fontBuffers = [...bundledFonts, ...(await Promise.all(files.map((file) => readFile(file))))];
  const drawing = new Resvg(svg, {
    fitTo: { mode: 'width', value: Math.round(zoom * picture.width) },
    font: { fontBuffers },
  });
  const image = drawing.render();
  const png = image.asPng();
  image.free();
  drawing.free();
  return png;
}

/** The signature and the header chunk, which a PNG's resolution follows. */
const HEADER_BYTES = 33;

/** A PNG that states its resolution, so that other programs place it at its true size. */
export async function printablePng(picture: Picture, byChromium?: ToPng): Promise<Uint8Array> {
  const png = await pictureToPng(picture, byChromium, DOTS_PER_INCH / 96);
  const perMetre = Math.round(DOTS_PER_INCH / 0.0254);
  const chunk = Buffer.alloc(21);
  chunk.writeUInt32BE(9, 0);
  chunk.write('pHYs', 4);
  chunk.writeUInt32BE(perMetre, 8);
  chunk.writeUInt32BE(perMetre, 12);
  chunk.writeUInt8(1, 16);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, 17)), 17);
  return Buffer.concat([png.subarray(0, HEADER_BYTES), chunk, png.subarray(HEADER_BYTES)]);
}
