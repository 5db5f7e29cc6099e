// File drops and downloads.

/** Calls `load` with files dropped anywhere. By default the browser would navigate to them. */
export function onDrop(load: (files: File[]) => void): void {
  for (const type of ["dragover", "drop"] as const) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") load([...event.dataTransfer.files]);
    });
  }
}

/** Reads up to `maxBytes` of `files` in all. The result is undefined for one that cannot be read. */
export function readFiles(files: File[], maxBytes: number): Promise<(Uint8Array | undefined)[]> {
  const readFile = async (file: File): Promise<Uint8Array> => {
    const part = file.size > maxBytes ? file.slice(0, maxBytes) : file;
    maxBytes -= part.size;
    return new Uint8Array(await part.arrayBuffer());
  };
  return Promise.all(files.map((file) => readFile(file).catch(() => undefined)));
}

/** Downloads the PGN that `write` returns for today's date. The browser sanitises `name` for the file name. */
export function download(name: string, write: (date: string) => string): void {
  // The Swedish locale formats a date in PGN's order.
  const date = new Date().toLocaleDateString("sv").replaceAll("-", ".");
  const file = new Blob([write(date)], { type: "application/x-chess-pgn" });
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(file),
    download: `ajedrecista ${name}`.trim() + ".pgn",
  });
  link.click();
  setTimeout(() => {
    URL.revokeObjectURL(link.href);
  }, 60_000);
}
