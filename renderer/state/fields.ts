import type { UnenteredText } from '../../electron/api';

export type Field = HTMLInputElement | HTMLTextAreaElement;

/** A search box holds none of the user's work. */
const FIELDS = ':is(input, textarea):read-write:not([type=search], [enterkeyhint=search])';

export const isField = (target: EventTarget | null): target is Field =>
  target instanceof Element && target.matches(FIELDS);

export const dialogFormOf = (field: Field): HTMLFormElement | null => field.closest('[role=dialog] form');

/** The fields that show text which they refused. A dialog answers for its own. */
export const invalidFields = (): Field[] =>
  [...document.querySelectorAll<Field>(`${FIELDS}[aria-invalid=true]`)].filter(
    (field) => field.value.trim() && !dialogFormOf(field),
  );

export function textOf(field: Field): UnenteredText {
  const note = document.getElementById(field.getAttribute('aria-describedby') ?? '');
  return { text: field.value, reason: note?.textContent.trim() ?? '' };
}

/** Leaves the field, which is when every field commits, and comes back to it or to the cell that held it. */
export function leaveAndReturn(field: Field): void {
  const places: HTMLElement[] = [];
  for (let place: HTMLElement | null = field; place; place = place.parentElement) places.push(place);
  field.blur();
  for (const place of places)
    if (document.activeElement === document.body) place.focus({ preventScroll: true });
}
