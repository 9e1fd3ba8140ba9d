// Files that are opened, dropped or pasted. Each is passed around as { file, path }.

import { ask } from "./api.js";
import { byId } from "./dom.js";
import { whileOpening } from "./notices.js";

const HEADER_BYTES = 500; // What a form adds to each file.
const limits = {};
const isHidden = (path) => path.split("/").some((part) => part.startsWith(".") || part.startsWith("~$"));

export const setLimits = (start) => Object.assign(limits, start);
export const withPath = (file) => ({ file, path: file.webkitRelativePath || file.name });

/** Returns the { id, name, kind } of each. With `beside`, they join the upload that holds that file. */
export async function upload(files, beside) {
  const wanted = files.filter(({ path }) => !isHidden(path));
  if (!wanted.length) throw new Error(`${files[0].path} is a hidden file, and those are left out. Rename it first.`);
  const bytes = wanted.reduce((sum, { file }) => sum + file.size + HEADER_BYTES, 0);
  if (bytes > limits.most_bytes || wanted.length > limits.most_files) {
    throw new Error(
      `That is over the limit of ${limits.most_bytes / 1e6} MB or ${limits.most_files.toLocaleString("en")} files at a time. ` +
        "Start the studio with that file or folder instead.",
    );
  }
  if (bytes > (await ask("/uploads/room")).bytes) {
    throw new Error("The studio has no room for more files. Save your work, and start it again with their folder.");
  }
  const form = new FormData();
  for (const { file, path } of wanted) {
    form.append("file", file, "file");
    form.append("path", path);
  }
  if (beside) form.append("beside", beside);
  return (await whileOpening(ask("/uploads", form))).files;
}

export function whenOpened(inputId, take) {
  byId(inputId).onchange = ({ target }) => {
    const files = [...target.files].map(withPath);
    target.value = ""; // The same file can then be opened again.
    return files.length && take(files);
  };
}

/** Folders are walked. The browser lets go of a drop's contents at the first await, so they are taken first. */
export async function droppedFiles(transfer) {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const found = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : [withPath(item.getAsFile())];
  });
  return (await Promise.all(found)).flat();
}

async function filesIn(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [{ file: await new Promise(entry.file.bind(entry)), path: entry.fullPath.slice(1) }];
  const reader = entry.createReader();
  const files = [];
  for (let batch; (batch = await new Promise(reader.readEntries.bind(reader))).length; ) {
    files.push(...(await Promise.all(batch.map(filesIn))).flat());
    if (files.length > limits.most_files) break;
  }
  return files;
}
