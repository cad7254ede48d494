import './moments';
import './row-pass';
