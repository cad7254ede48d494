import './text/scan-part';
