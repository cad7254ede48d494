import { InputError } from '../../core/notice/notice';
import { keptEdits } from '../../core/project/charts/kept-edits';
import { typedSpelling } from '../../core/project/data/typed-spelling';
import { type History, record, renamed, startHistory } from '../../core/project/history';
import { type Project, projectSchema } from '../../core/project/project';
import type { SessionState } from '../api';

/** One window's Project and its undo history. It lives on the engine's thread. */
export class Workspace {
  #history: History | undefined;
  /** Null when no state in the history is the one on disk. */
  #savedEdition: number | null;
  #revision: number;
  #numbering: number;
  #serial: number;

  /** Carries on from the state and the Project that an earlier thread left. */
  constructor(before: SessionState, project: Project | undefined) {
    this.#history = project && startHistory(project);
    this.#savedEdition = before.unsaved ? null : 0;
    this.#revision = before.revision;
    this.#numbering = before.numbering;
    this.#serial = before.project?.serial ?? 0;
  }

  get history(): History {
    if (!this.#history) throw new InputError('Open a data file or an example first.');
    return this.#history;
  }

  get project(): Project {
    return this.history.present.project;
  }

  get state(): SessionState {
    const history = this.#history;
    return {
      revision: this.#revision,
      numbering: this.#numbering,
      project: history ? { name: history.present.project.name, serial: this.#serial } : null,
      sourcePath: history?.present.project.data.source?.path,
      spelling: history && typedSpelling(history.present.project),
      chartEdits: history && keptEdits(history.present.project),
      undo: history?.past[0]?.label ?? null,
      redo: history?.future[0]?.label ?? null,
      unsaved: history !== undefined && history.present.edition !== this.#savedEdition,
    };
  }

  /** Makes `project` the next state, as one undo step unless the label is null. */
  change(label: string | null, project: Project): void {
    // A setting that could not be saved is refused now, while nothing else rests on it.
    projectSchema.parse(project);
    this.moveTo(record(this.history, label, project));
  }

  moveTo(history: History): void {
    if (history === this.#history) return;
    if (history.present.project.table.rowIds !== this.#history?.present.project.table.rowIds)
      this.#numbering++;
    this.#history = history;
    this.#revision++;
  }

  /** Puts another project in place of this one, with a new history. */
  open(project: Project, { unsaved = false } = {}): void {
    this.#serial++;
    this.#savedEdition = unsaved ? null : 0;
    this.moveTo(startHistory(project));
  }

  /** The project has been saved under this name, which no undo takes back. */
  markSaved(name: string): void {
    if (name !== this.project.name) this.moveTo(renamed(this.history, name));
    this.#savedEdition = this.history.present.edition;
  }
}
