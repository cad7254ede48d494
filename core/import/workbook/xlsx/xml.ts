import { Parser } from 'saxen';
import { checkpoint } from '../../../runtime/host';
import { type Part, unpack } from '../archive';

/** A part of the workbook is not the XML that it should be. */
export class Malformed extends Error {}

/** No tag or text of a workbook comes near this. Waiting for the end of a longer one would take ever more time. */
export const MOST_TOKEN_BYTES = 2 ** 22;

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

function characterOf(entity: string, name?: string, number?: string): string {
  const code = Number(`0${number}`);
  return name ? ENTITIES[name] : code <= 0x10ffff ? String.fromCodePoint(code) : entity;
}

/** Undoes XML's entities, and then Excel's own escapes, such as _x000D_. */
export function plainText(xml: string): string {
  if (!/[&_\r]/.test(xml)) return xml;
  return xml
    .replace(/&(?:(amp|lt|gt|quot|apos)|#(\d+|x[\da-fA-F]+));/g, characterOf)
    .replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
    .replaceAll('\r\n', '\n');
}

/** What a CDATA section holds, as it would be written outside one. */
export const escapedText = (text: string): string => text.replaceAll('&', '&amp;');

export type Attributes = Record<string, string | undefined>;

interface Listener {
  open: (name: string, attributes: () => Attributes) => void;
  close?: (name: string) => void;
  /** As written, for `plainText` to read. */
  text?: (xml: string) => void;
  progress?: (fraction: number) => void;
}

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** Streams a part through `listener`, with no namespace prefixes on its names. */
export async function readXml(part: Part, { open, close, text, progress }: Listener): Promise<void> {
  let [done, doneAtTag] = [0, 0];
  const parser = new Parser()
    .on('openTag', (name, attributes) => {
      doneAtTag = done;
      open(localName(name), () =>
        Object.fromEntries(
          Object.entries(attributes()).map(([key, value]) => [localName(key), plainText(value)]),
        ),
      );
    })
    .on('closeTag', (name) => close?.(localName(name)))
    .on('text', (xml) => text?.(xml))
    .on('cdata', (data) => text?.(escapedText(data)))
    .on('error', (error) => {
      throw new Malformed(error.message);
    });
  const decoder = new TextDecoder();
  await unpack(part, (piece) => {
    if (done - doneAtTag > MOST_TOKEN_BYTES) throw new Malformed();
    done += piece.length;
    if (progress) progress(done / part.size);
    else checkpoint();
    parser.write(decoder.decode(piece, { stream: true }));
  });
  parser.end();
}
