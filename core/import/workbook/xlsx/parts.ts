import type { Archive, Part } from '../archive';
import { numberType } from '../cell-values';
import { DATE, NUMBER, PERCENT } from '../grid';
import { reportReading } from '../progress';
import { type Attributes, plainText, readXml } from './xml';

/** The formats that a file gives only by number, with the East Asian and Thai ones. */
const BUILT_IN_DATES = [
  14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 55, 57, 58, 71, 72, 73, 74, 77, 81,
];
const BUILT_IN_PERCENTS = [9, 10, 67, 68];

/** The attributes of a small part's elements, by each of the `paths` wanted, such as "sheets/sheet". */
export async function elementsOf(part: Part | undefined, ...paths: string[]): Promise<Attributes[][]> {
  const found = paths.map((): Attributes[] => []);
  const parents: string[] = [];
  if (part)
    await readXml(part, {
      open(name, attributes) {
        found[paths.indexOf(`${parents.at(-1)}/${name}`)]?.push(attributes());
        parents.push(name);
      },
      close: () => parents.pop(),
    });
  return found;
}

export interface Relation {
  id?: string;
  /** Such as "worksheet" or "styles". */
  type: string;
  path: string;
}

/** The parts that the one at `path` refers to. The package itself has an empty path. */
export async function relationsOf(archive: Archive, path: string): Promise<Relation[]> {
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  const part = archive.get(`${folder}_rels/${path.slice(folder.length)}.rels`);
  const [relations] = await elementsOf(part, 'Relationships/Relationship');
  return relations.map(({ Id: id, Type: type = '', Target: written = '' }) => {
    const target = written.replaceAll('\\', '/').toLowerCase();
    const steps: string[] = [];
    for (const step of (target.startsWith('/') || (archive.has(target) && !archive.has(folder + target))
      ? target
      : folder + target
    ).split('/'))
      if (step === '..') steps.pop();
      else if (step && step !== '.') steps.push(step);
    return { id, type: type.slice(type.lastIndexOf('/') + 1), path: steps.join('/') };
  });
}

/** For each style, the type of a number that has it. */
export async function numberTypesOf(styles?: Part): Promise<number[]> {
  const [formats, cellStyles] = await elementsOf(styles, 'numFmts/numFmt', 'cellXfs/xf');
  const types = new Map([
    ...BUILT_IN_DATES.map((id) => [id, DATE] as const),
    ...BUILT_IN_PERCENTS.map((id) => [id, PERCENT] as const),
    ...formats.map(({ numFmtId, formatCode = '' }) => [Number(numFmtId), numberType(formatCode)] as const),
  ]);
  return cellStyles.map(({ numFmtId }) => types.get(Number(numFmtId)) ?? NUMBER);
}

/** Rich text is joined up, without the phonetic runs that tell how to say it. */
export async function sharedTextsOf(part?: Part): Promise<string[]> {
  const texts: string[] = [];
  let [text, isInText, isPhonetic] = ['', false, false];
  if (part)
    await readXml(part, {
      open(name) {
        if (name === 'rPh') isPhonetic = true;
        isInText = name === 't' && !isPhonetic;
      },
      text(xml) {
        if (isInText) text += xml;
      },
      close(name) {
        isInText = false;
        if (name === 'rPh') isPhonetic = false;
        if (name !== 'si') return;
        texts.push(plainText(text));
        text = '';
      },
      progress: (fraction) => reportReading('texts', fraction),
    });
  return texts;
}
