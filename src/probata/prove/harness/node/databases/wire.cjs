// What the two servers' protocols have in common.
"use strict";

// Calls `answer` with each whole message, and sends back the buffers that it gives.
function converse(socket, sizeOf, answer) {
  let unread = Buffer.alloc(0);
  socket.on("data", (chunk) => {
    unread = Buffer.concat([unread, chunk]);
    const replies = [];
    for (let size; unread.length >= 5 && (size = sizeOf(unread)) <= unread.length;) {
      replies.push(...answer(unread.subarray(0, size)));
      unread = unread.subarray(size);
    }
    if (socket.writable) socket.write(Buffer.concat(replies));
  });
}

// `integer`, `truth`, `stamp` or `text`, for each column, by the values that it has.
function kindsIn({ columns, rows }) {
  const kindOf = (value) =>
    Number.isInteger(value)
      ? "integer"
      : typeof value === "boolean"
        ? "truth"
        : value instanceof Date
          ? "stamp"
          : "text";
  return columns.map((_, at) => {
    const kinds = new Set(rows.filter((row) => row[at] !== null).map((row) => kindOf(row[at])));
    return kinds.size === 1 ? [...kinds][0] : "text";
  });
}

const textOf = (value) => (value instanceof Date ? value.toISOString().replace("T", " ").slice(0, 19) : String(value));

module.exports = { converse, kindsIn, textOf };
