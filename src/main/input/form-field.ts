// Tells which events belong to a form field, so that typing or scrolling in one does not move the camera.

/** Inputs that take no text and no arrow keys. */
const BUTTON_LIKE = /^(button|checkbox|color|file|image|reset|submit)$/;

/** Whether an event is meant for a field, in a shadow tree too. */
export function isFormField(event: Event): boolean {
  const { localName, type, isContentEditable } = event.composedPath()[0] as Partial<HTMLInputElement>;
  if (localName === 'input') return !BUTTON_LIKE.test(type!);
  return localName === 'textarea' || localName === 'select' || localName === 'option' || isContentEditable === true;
}
