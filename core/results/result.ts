import type { Block } from '../blocks/block';
import type { Experiment } from '../design/experiment/request';
import type { ErrorsChoice, RobustErrors } from '../design/spec';
import type { Part, Questions } from '../infer/questions/lines';
import type { Fit } from '../model/fit';
import type { BackTransform } from '../model/method';
import type { Fix, Notice } from '../notice/notice';
import type { Data } from '../table/data';
import type { RowSet } from '../table/rows';
import type { Choices } from './choices';

/** Where a result is going, and what was asked of it there. */
export interface Request {
  medium: 'window' | 'report' | 'tables';
  /** The first chart of the page, for a result that has pages. */
  from?: number;
  /** The factor that the command line wants adjusted means for, and a second at each level of which it wants them. */
  means?: string;
  within?: string;
}

/** All that a model's results may know besides its fit, resolved once. */
export interface Context extends Request {
  modelId: number;
  /** The user's name for the model, or its handle. */
  name: string;
  /** The search that chose it. */
  foundBy?: string;
  standardErrors?: RobustErrors;
  /** Errors that were chosen, but that its kind does not take. */
  idleErrors?: ErrorsChoice;
  /** Whether its kind has a choice of errors. */
  takesErrors: boolean;
  confidence: number;
  backTransform: BackTransform;
  digits: number;
  choices: Choices;
  questions: Questions;
  /** The rows that the model was offered, in a table with every column. */
  data: Data;
  /** What the table was planned as, if it was planned here. */
  experiment?: Experiment;
  /** What is still in doubt about how the model's columns were read. */
  doubts(): Notice[];
  /** The rows that it shares with its rivals on the leaderboard. */
  sharedRows(): RowSet;
}

/** Each option sends its command. `done` is said afterwards, where nothing on screen would change. */
export interface OptionsControl {
  label: string;
  style: 'segments' | 'list' | 'menu';
  options: (Fix & { isChosen?: boolean; done?: string })[];
}

/** Sets one of the numeric choices, or a setting of a model's kind, by dragging, by keyboard or by typing. */
export interface Slider extends Record<'value' | 'min' | 'max' | 'step', number> {
  label: string;
  style: 'slider';
  choice?: { [Key in keyof Choices]-?: Choices[Key] extends number ? Key : never }[keyof Choices];
  /** For `setKindSetting`. */
  setting?: { id: number; name: string; without?: string[] };
  /** The `step` is then in powers of ten, and any value above 0 may be typed. */
  isLogged?: boolean;
}

/** A typed list, which is sent with the command as `values`. */
export interface NumbersControl extends Fix {
  style: 'numbers';
  args: object;
  values: number[];
  areDates: boolean;
  most: number;
}

/** Equations in `items`. `args` says whose they are, to `setEquations` and `typeEquations`. */
export interface LinesControl {
  label: string;
  style: 'lines';
  noun: string;
  args: { id: number; column?: string };
  items: { label: string; parts: Part[]; multiplier: number }[];
  lines: { terms: { label: string; parts: Part[]; multiplier: number }[]; value: number }[];
  text: string;
  /** The limits on the count of lines, and on the size of a number. */
  most: number;
  largest: number;
}

export type Control = OptionsControl | Slider | NumbersControl | LinesControl;

/** The name of every chart, where they come a page at a time. */
export interface Pages {
  names: readonly string[];
  size: number;
}

export const pageOf = <Item>(items: readonly Item[], size: number, from = 0): Item[] =>
  items.slice(from < items.length ? from : 0).slice(0, size);

/** A method, like the others below, so that a kind's results may ask for that kind's own fit. */
interface TableMaker<Subject, Setting> {
  make(subject: Subject, setting: Setting): Block | Block[];
}

/** One thing to show, registered once for the window, the report and the command line. */
export interface Result<Subject = Fit, Setting = Context> {
  /** Saved in projects if it is a section of the report, so it must not change. */
  id: string;
  title: string;
  /** Its home in the Model tab. In a pane that has views, a result without one stands above them all. */
  pane?: string;
  view?: string;
  /** Whether it is a section of the report, and in the default one. `if-small` leaves it out for a model of many terms. */
  section?: 'usual' | 'if-small' | 'optional';
  /** It must be quick, however many the rows. A result that does not apply is shown nowhere. */
  appliesTo?(subject: Subject, setting?: Setting): boolean;
  controls?(subject: Subject, setting: Setting): Control[];
  pages?(subject: Subject): Pages | undefined;
  /** Without a heading of its own; inner headings are level 3. */
  blocks(subject: Subject, setting: Setting): Block[];
  /** What takes longer, and follows in the window when it is ready. */
  more?(subject: Subject, setting: Setting): Block[];
  /** By their names for `--tables`. A maker may add notices; of its tables, only those with that id are taken. */
  tables?: Record<string, TableMaker<Subject, Setting>['make']>;
}
