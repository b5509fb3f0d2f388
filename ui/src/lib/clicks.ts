/** For a button that changes its list: the second click of a double-click would land on the next row. */
export function firstClick(act: () => unknown): (event: MouseEvent) => void {
  return (event) => {
    if (event.detail <= 1) act();
  };
}
