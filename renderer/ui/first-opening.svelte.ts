/** A pane has dozens of menus and tips, and each is slow to build even while closed. So each waits until it is opened. */
export class FirstOpening {
  hasHappened = $state(false);
  note = (isOpen: boolean): void => void (this.hasHappened ||= isOpen);
}
