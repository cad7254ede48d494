import { app } from 'electron';
import { EventEmitter } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';

const schema = z.object({
  recent: z.array(z.string()).default([]),
  /** Where the last file dialog ended. */
  folder: z.string().optional(),
  theme: z.enum(['system', 'light', 'dark']).default('system'),
  window: z.object({ width: z.int(), height: z.int(), isMaximized: z.boolean() }).optional(),
});
type Preferences = z.infer<typeof schema>;

export const preferenceChanges = new EventEmitter<{ change: [] }>();

const path = (): string => join(app.getPath('userData'), 'preferences.json');
let current: Preferences | undefined;

/** A missing or damaged file gives the defaults. */
export function preferences(): Preferences {
  try {
    current ??= schema.parse(JSON.parse(readFileSync(path(), 'utf8')));
  } catch {
    current = schema.parse({});
  }
  return current;
}

/** Failing to keep a preference must not fail the work that changed it. */
export function remember(changes: Partial<Preferences>): void {
  current = { ...preferences(), ...changes };
  preferenceChanges.emit('change');
  try {
    writeFileSync(path(), JSON.stringify(current));
  } catch (error) {
    console.error(error);
  }
}
