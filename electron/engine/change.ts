import { packProject } from '../../core/project/file/pack';
import { bytesOfPart, type Part } from '../../core/project/file/parts';
import type { Project } from '../../core/project/project';
import type { Change } from './protocol';
import { type EncodedList, encodedList } from './text-lists';

// Random, so that a part's name never means other bytes in an autosave that another thread began.
const ids = new WeakMap<Part, string>();
let sent: ReadonlyMap<string, Part> = new Map();
const lists = new Map<string, EncodedList>();

function idOf(part: Part): string {
  if (!ids.has(part)) ids.set(part, crypto.randomUUID());
  return ids.get(part) as string;
}

/** What the main process needs to bring its copy up to `project`. It costs nothing per row of an untouched column. */
export function changeTo(project: Project): Change {
  const { document, parts } = packProject(project, idOf);
  const known = sent;
  const replaced = [...lists].flatMap(([name, list]) => (parts.has(name) ? [] : [list]));
  for (const name of lists.keys()) if (!parts.has(name)) lists.delete(name);
  sent = parts;
  function bytesOf(name: string, part: Part): Uint8Array {
    if (ArrayBuffer.isView(part)) return bytesOfPart(part);
    const list = encodedList(part, replaced);
    lists.set(name, list);
    return list.bytes;
  }
  return {
    document,
    parts: [...parts].map(([name, part]) => [name, known.has(name) ? null : bytesOf(name, part)]),
  };
}
