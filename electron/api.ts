import type { Outline } from '../core/import/import';
import type { KeptEdits } from '../core/blocks/chart-edits';
import type { Spelling } from '../core/import/settings';
import type { Fix, Span } from '../core/notice/notice';
import type { Progress } from '../core/runtime/host';

export interface Problem {
  message: string;
  span?: Span;
  fix?: Fix;
}

export type Outcome<Value> =
  { status: 'done'; value: Value } | { status: 'failed'; problem: Problem } | { status: 'cancelled' };

/** `revision` is that of the Project that the answer is about. */
export type Reply<Value> = Outcome<Value> & { revision: number };

export interface SessionState {
  /** Rises with every change, undo and redo. */
  revision: number;
  /** Rises whenever a table position may come to mean another record. */
  numbering: number;
  /** Null until something is open. `serial` rises when another project takes its place. */
  project: { name: string; serial: number } | null;
  /** The data file that the project says it came from. */
  sourcePath?: string;
  /** How numbers and dates are typed. */
  spelling?: Spelling;
  /** The page applies them, so that no query needs to. */
  chartEdits?: KeptEdits[];
  /** The labels of the steps that undo and redo would take. */
  undo: string | null;
  redo: string | null;
  unsaved: boolean;
}

/** Typed text that is not in the Project, because it was refused or its dialog is unfinished. */
export interface UnenteredText {
  text: string;
  reason: string;
}

export type WindowEvent =
  | { type: 'state'; state: SessionState }
  | { type: 'progress'; progress: Progress | null }
  /** A message for the window's banner, about work that began outside it, such as from the menu. */
  | { type: 'message'; tone: 'info' | 'error'; text: string }
  /** A data file was refused with this message, but import settings might make it readable. */
  | ({ type: 'refused'; text: string } & Outline)
  /** The page is to commit whatever is being typed, and answer with `typingFinished`. */
  | { type: 'finishTyping' }
  /** A menu item that the page carries out. */
  | { type: 'menu'; item: string };
