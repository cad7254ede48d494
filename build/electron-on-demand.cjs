// Importing 'electron' as a module starts every one of its services, some of which connect to D-Bus and complain
// on standard error. Required, each starts when it is first used.
module.exports = require('electron');
