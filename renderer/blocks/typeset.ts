import { render } from 'katex';
import 'katex/dist/katex.min.css';
import type { EquationBlock } from '../../core/blocks/block';

/** Sets each piece on its own, so that lines can break between them. */
export function typeset(element: HTMLElement, { pieces }: Pick<EquationBlock, 'pieces'>): void {
  const spans = pieces.map(({ tex, text }) => {
    const span = document.createElement('span');
    try {
      // The empty group makes a leading sign binary, and so spaced.
      render(`{}${tex}`, span, { strict: false, output: 'html' });
    } catch {
      span.textContent = text;
    }
    return span;
  });
  element.replaceChildren(...spans);
}
