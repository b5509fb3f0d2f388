/** For a button that changes its list: the second click of a double-click would land on the next row. */
export function firstClick(act: () => unknown): (event: MouseEvent) => void {
  return (event) => {
    if (event.detail <= 1) act();
  };
}

/** When a double-click's first click closes a dialog, the second would land on whatever lay beneath. */
export function dropClicksThroughDialogs(): void {
  let clicked: HTMLDialogElement | null = null;
  const sift = (event: MouseEvent): void => {
    if (event.detail <= 1) {
      clicked = (event.target as Element).closest("dialog");
    } else if (clicked && !clicked.isConnected) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  // A chart acts on the press, and everything else on the click.
  addEventListener("mousedown", sift, { capture: true });
  addEventListener("click", sift, { capture: true });
}
