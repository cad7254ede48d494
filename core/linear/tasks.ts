import './cluster-scores';
import './left-out';
import './moments';
import './row-pass';
