import './cluster-scores';
import './moments';
import './row-pass';
