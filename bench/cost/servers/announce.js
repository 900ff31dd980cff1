// Prints the line that `startProcess` waits for.
module.exports = () => console.log(`serving at http://${process.env.HOST}:${process.env.PORT}`);
