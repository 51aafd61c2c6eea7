// The rows of a sequence or a selection, or of one of its parts.

import { RowList, type ValueOptions } from '../common/row-list.js';
import type { Draft } from '../document/camera-document.js';
import type { Manager } from '../document/directing-edits.js';
import { element, write, type Child } from '../dom.js';
import type { Row } from '../fields/row.js';
import type { PageState } from './page-state.js';

export interface FieldOptions<Value> extends Omit<ValueOptions<Value>, 'edit'> {
  readonly set: (value: Value, given: never, draft: Draft) => void;
}

export class Form<Value extends Manager> extends RowList<Value> {
  readonly state: PageState<Value>;

  constructor(state: PageState<Value>) {
    super(state.editor);
    this.state = state;
  }

  /** @param plan Holds all that `build` goes by. */
  show(value: Value, plan: unknown, build: () => void): void {
    this.plan([this.state.name, plan], build);
    this.update(value, this.state.savedOf(value));
  }

  heading(text: string, ...tools: Child[]): void {
    this.element.ariaLabel = text;
    this.element.append(element('div', 'row form-heading', element('h3', 'name', text), ...tools));
  }

  /** Runs something at every update, until the form is built again. */
  each(update: (value: Value) => void): void {
    this.add({ update });
  }

  /** A line of text that is kept up to date. */
  note(text: (value: Value) => string): void {
    const line = this.element.appendChild(element('p', 'form-note'));
    this.each((value) => write(line, text(value)));
  }

  /** A row whose edit changes the sequence or the selection in place. */
  field({ set, ...options }: FieldOptions<Value>, parent?: Element): Row {
    const edit = (label: string, given: unknown, gesture?: object): Promise<void> =>
      this.state.edit(label, (value, draft) => set(value, given as never, draft), gesture);
    return this.addValue({ ...options, edit }, parent);
  }
}
