// The lesson as a file, which works offline.

/** @import { Lesson } from "../data.js" */
import { code, html, note } from "../dom.js";
import { pageHeader, readData } from "../frame.js";
import { readAddress } from "./address.js";
import { lessonView } from "./view.js";

/** @param {Lesson & { liveCommand: string }} lesson */
function showLesson(lesson) {
  const { title, content, open } = lessonView(lesson);
  const live = note("To change the input and see the solvers run again, use ", code(lesson.liveCommand), ".");
  content.firstElementChild?.after(live);
  document.body.append(pageHeader(lesson.frame, title, lesson.case), html("main", {}, content));
  addEventListener("hashchange", () => open(readAddress()));
  open(readAddress());
}

showLesson(/** @type {Lesson & { liveCommand: string }} */ (readData()));
